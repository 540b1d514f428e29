struct Point
{
}

static class Program
{
    static void Main()
    {
        Point p = null; // error CS0037
    }
}
