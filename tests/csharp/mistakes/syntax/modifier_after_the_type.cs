struct Mover
{
    float public Speed; // error CS1585 CS1519
}

static class Program
{
    static void Main()
    {
    }
}
