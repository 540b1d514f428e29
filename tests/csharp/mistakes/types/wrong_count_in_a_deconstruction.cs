static class Program
{
    static void Main()
    {
        var(a, b) = (1, 2, 3); // error CS8132
    }
}
