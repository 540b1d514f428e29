static class Program
{
    static void Main()
    {
        int[] scores = [1, 2, 3]; // error CS8773
    }
}
