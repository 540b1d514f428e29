static class Program
{
    static void Main()
    {
        byte a = 1, b = 2;
        byte sum = a + b; // error CS0266
    }
}
