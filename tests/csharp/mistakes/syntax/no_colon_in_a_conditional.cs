static class Program
{
    static void Main()
    {
        int a = true ? 1; // error CS1003 CS1525
    }
}
