struct Mover
{
    void Move(steps) // error CS1001
    {
    }
}

static class Program
{
    static void Main()
    {
    }
}
