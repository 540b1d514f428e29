struct Point
{
    public Point(int x)
    {
    }
}

static class Program
{
    static void Main()
    {
        var p = Point(1); // error CS1955
    }
}
