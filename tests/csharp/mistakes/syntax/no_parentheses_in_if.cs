static class Program
{
    static void Main()
    {
        int a = 1;
        if a > 0 // error CS1003 CS1026
        {
            a = 0;
        }
    }
}
