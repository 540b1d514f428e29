struct Mover
{
    int speed;
    void Stop
    {
        speed = 0; // error CS1014
    }
}

static class Program
{
    static void Main()
    {
    }
}
