struct Mover
{
    public float Speed;
    public Mover() { Speed = 2f; } // error CS8773
}

static class Program
{
    static void Main()
    {
    }
}
