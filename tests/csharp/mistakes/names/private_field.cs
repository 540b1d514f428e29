struct Health
{
    int Value;
}

static class Program
{
    static void Main()
    {
        var health = new Health();
        health.Value = 1; // error CS0122
    }
}
