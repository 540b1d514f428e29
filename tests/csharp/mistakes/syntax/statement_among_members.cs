struct Mover
{
    int speed;
    speed = 2; // error CS1519
}

static class Program
{
    static void Main()
    {
    }
}
