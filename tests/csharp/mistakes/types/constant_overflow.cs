static class Program
{
    static void Main()
    {
        int big = int.MaxValue + 1; // error CS0220
    }
}
