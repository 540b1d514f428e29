namespace Game
{
    public int Speed; // error CS0116
}

static class Program
{
    static void Main()
    {
    }
}
