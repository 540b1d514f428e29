static class Program
{
    static void Main()
    {
        int base = 1; // error CS1001 CS1002
    }
}
