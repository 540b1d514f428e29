struct Mover
{
    void Stop()
    {
    }; // error CS1597
}

static class Program
{
    static void Main()
    {
    }
}
