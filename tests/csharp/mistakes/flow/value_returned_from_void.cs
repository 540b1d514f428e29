static class Program
{
    static void Main()
    {
        return 1; // error CS0127
    }
}
