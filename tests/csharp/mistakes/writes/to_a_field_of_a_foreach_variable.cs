struct S
{
    public int X;
}

static class Program
{
    static void Main()
    {
        foreach (var s in new S[1])
        {
            s.X = 1; // error CS1654
        }
    }
}
