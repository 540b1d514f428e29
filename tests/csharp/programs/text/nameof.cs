using System;

struct Health
{
    public int Value;
}

static class Program
{
    static void Main()
    {
        int count = 0;
        Console.WriteLine($"{nameof(count)} {nameof(Health)} {nameof(Health.Value)} {nameof(Main)} {count}");
    }
}
