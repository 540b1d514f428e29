using System;

struct Health
{
    public const int Max = 5;
}

static class Program
{
    static void Main()
    {
        var health = new Health();
        Console.WriteLine(health.Max); // error CS0176
    }
}
