static class Program
{
    static void Bump(ref int n)
    {
    }

    static void Main()
    {
        Bump(ref 3); // error CS1510
    }
}
