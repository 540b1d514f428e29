[System.Serializable // error CS1003
struct Mover
{
}

static class Program
{
    static void Main()
    {
    }
}
