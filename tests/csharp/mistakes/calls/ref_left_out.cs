static class Program
{
    static void Bump(ref int n)
    {
    }

    static void Main()
    {
        int n = 0;
        Bump(n); // error CS1620
    }
}
