class Mover(float speed) // error CS8773
{
}

static class Program
{
    static void Main()
    {
    }
}
