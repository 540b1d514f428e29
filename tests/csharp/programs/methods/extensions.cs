using System;
using Unity.Burst;

struct Counter
{
    public int Value;
}

static class Extensions
{
    public static int Squared(this int n) => n * n;
    public static void Bump(this ref Counter c, int by = 1) => c.Value += by;
    public static bool IsZero(this in Counter c) => c.Value == 0;
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var c = new Counter();
        Console.WriteLine($"{c.IsZero()}");
        c.Bump();
        c.Bump(3.Squared());
        Console.WriteLine($"{c.Value} {Extensions.Squared(4)}");
    }
}
