record struct Point(int X, int Y); // error CS8773

static class Program
{
    static void Main()
    {
    }
}
