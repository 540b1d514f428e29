class Game
{
    void Step(); // error CS0501
}

static class Program
{
    static void Main()
    {
    }
}
