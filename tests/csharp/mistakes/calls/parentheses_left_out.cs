static class Program
{
    static int Roll() => 4;
    static void Main()
    {
        int value = Roll; // error CS0428
    }
}
