static class Program
{
    static void Main()
    {
        console.WriteLine("a"); // error CS0103
    }
}
