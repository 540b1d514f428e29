class Game
{
    public int Score { get; private set; }
}

static class Program
{
    static void Main()
    {
        new Game().Score = 5; // error CS0272
    }
}
