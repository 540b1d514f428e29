static class Program
{
    static void Main()
    {
        int a = 1;
        if (a > 0 and a < 5) // error CS1026 CS1001 CS1003 CS1002 CS1513
        {
        }
    }
}
