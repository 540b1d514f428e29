struct Health
{
    public int Value;
}

static class Program
{
    static void Main()
    {
        Health.Value = 1; // error CS0120
    }
}
