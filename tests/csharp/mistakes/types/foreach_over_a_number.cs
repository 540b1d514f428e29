static class Program
{
    static void Main()
    {
        foreach (var i in 10) // error CS1579
        {
        }
    }
}
