struct Health
{
    public int Value;
}

static class Program
{
    static void Main()
    {
        var health = new Health();
        health.value = 1; // error CS1061
    }
}
