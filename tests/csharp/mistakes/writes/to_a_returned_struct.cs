struct Health
{
    public int Value;
}

static class Program
{
    static Health Get() => default;
    static void Main()
    {
        Get().Value -= 1; // error CS1612
    }
}
