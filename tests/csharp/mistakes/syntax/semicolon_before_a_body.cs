struct Mover
{
    void Stop();
    { // error CS1519
    }
} // error CS1022

static class Program
{
    static void Main()
    {
    }
}
