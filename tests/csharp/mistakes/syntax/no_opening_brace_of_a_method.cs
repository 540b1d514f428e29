struct Mover
{
    int speed;
    void Stop() // error CS1002
        speed = 0; // error CS1519
    }
} // error CS1022

static class Program
{
    static void Main()
    {
    }
}
