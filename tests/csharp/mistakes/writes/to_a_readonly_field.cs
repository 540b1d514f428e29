class Game
{
    readonly int seed;
    void Reset()
    {
        seed = 0; // error CS0191
    }
}

static class Program
{
    static void Main()
    {
    }
}
