struct Point
{
    public int X, Y;
}

static class Program
{
    static void Main()
    {
        Point p;
        p.X = 1;
        var copy = p; // error CS0165
    }
}
