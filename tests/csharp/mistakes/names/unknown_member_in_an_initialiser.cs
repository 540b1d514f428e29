struct Health
{
    public int Value;
}

static class Program
{
    static void Main()
    {
        var health = new Health
        {
            Amount = 1 // error CS0117
        };
    }
}
