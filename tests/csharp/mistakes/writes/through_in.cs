struct S
{
    public int X;
}

static class Program
{
    static void Set(in S s)
    {
        s.X = 1; // error CS8332
    }

    static void Main()
    {
    }
}
