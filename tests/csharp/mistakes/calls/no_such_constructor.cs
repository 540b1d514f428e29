struct Point
{
    public int X, Y;
}

static class Program
{
    static void Main()
    {
        var p = new Point(1, 2); // error CS1729
    }
}
