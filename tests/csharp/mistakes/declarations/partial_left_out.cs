partial struct Mover
{
}

struct Mover // error CS0260
{
}

static class Program
{
    static void Main()
    {
    }
}
