static class Program
{
    static void Main()
    {
        int a = 1;
        int b = 2 a; // error CS1002
    }
}
