struct Speed
{
    public float Speed; // error CS0542
}

static class Program
{
    static void Main()
    {
    }
}
