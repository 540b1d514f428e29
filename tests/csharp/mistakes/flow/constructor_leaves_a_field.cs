struct Point
{
    public int X, Y;
    public Point(int x) // error CS0171
    {
        X = x;
    }
}

static class Program
{
    static void Main()
    {
    }
}
