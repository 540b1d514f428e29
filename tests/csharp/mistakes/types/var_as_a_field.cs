class Game
{
    var score = 0; // error CS0825
}

static class Program
{
    static void Main()
    {
    }
}
