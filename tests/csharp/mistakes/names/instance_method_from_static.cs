class Game
{
    void Step()
    {
    }

    public static void Run()
    {
        Step(); // error CS0120
    }
}

static class Program
{
    static void Main()
    {
    }
}
