static class Program
{
    static void Main()
    {
        int 2d = 1; // error CS1001 CS1002
    }
}
