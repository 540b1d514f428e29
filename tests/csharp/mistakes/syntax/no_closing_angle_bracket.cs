struct Mover
{
    System.Collections.Generic.List<int Items; // error CS1003
}

static class Program
{
    static void Main()
    {
    }
}
