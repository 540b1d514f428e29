struct Mover
{
    public float Speed // error CS1002
    public float Turn;
}

static class Program
{
    static void Main()
    {
    }
}
