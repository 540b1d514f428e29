static class Program
{
    static void Main()
    {
        int a = 1;
        if (a > (2 + 3) // error CS1026
        {
            a = 0;
        }
    }
}
