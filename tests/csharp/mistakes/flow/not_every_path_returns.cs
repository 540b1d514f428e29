static class Program
{
    static int Sign(int n) // error CS0161
    {
        if (n > 0)
            return 1;
        else if (n <= 0)
            return -1;
    }

    static void Main()
    {
    }
}
