class Game
{
    int score;
    static void Reset()
    {
        this.score = 0; // error CS0026
    }
}

static class Program
{
    static void Main()
    {
    }
}
