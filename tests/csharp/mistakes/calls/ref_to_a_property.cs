static class Program
{
    static int Score { get; set; }

    static void Bump(ref int n)
    {
    }

    static void Main()
    {
        Bump(ref Score); // error CS0206
    }
}
