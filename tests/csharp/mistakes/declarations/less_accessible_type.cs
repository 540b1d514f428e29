struct Health
{
}

public struct Player
{
    public Health Health; // error CS0052
}

static class Program
{
    static void Main()
    {
    }
}
