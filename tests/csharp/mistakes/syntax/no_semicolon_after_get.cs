struct Mover
{
    public int Speed { get set; } // error CS8180
}

static class Program
{
    static void Main()
    {
    }
}
