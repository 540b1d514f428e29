static class Program
{
    static void Set(in int n)
    {
        n = 1; // error CS8331
    }

    static void Main()
    {
    }
}
