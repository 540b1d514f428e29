static class Program
{
    static void Main()
    {
        var speed; // error CS0818
    }
}
