static class Program
{
    static void Main()
    {
        var scores = new int[]; // error CS1586
    }
}
