partial public struct Mover // error CS0267
{
}

static class Program
{
    static void Main()
    {
    }
}
