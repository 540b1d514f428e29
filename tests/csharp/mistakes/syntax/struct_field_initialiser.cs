struct Mover
{
    public float Speed = 2f; // error CS8773
    public Mover(float speed) { Speed = speed; }
}

static class Program
{
    static void Main()
    {
    }
}
