static class Program
{
    static void Main()
    {
        int bad = 1 / 0; // error CS0020
    }
}
