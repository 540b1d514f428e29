struct Mover
{
    public Move() // error CS1520 CS8773
    {
    }
}

static class Program
{
    static void Main()
    {
    }
}
