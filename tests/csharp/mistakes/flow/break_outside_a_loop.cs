static class Program
{
    static void Main()
    {
        int n = 1;
        if (n > 0)
            break; // error CS0139
    }
}
