struct Cell
{
    public static bool operator ==(Cell a, Cell b) => true; // error CS0216
}

static class Program
{
    static void Main()
    {
    }
}
