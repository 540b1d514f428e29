struct Mover
{
    void Move(int steps // error CS1026
    {
    }
}

static class Program
{
    static void Main()
    {
    }
}
