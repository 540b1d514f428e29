using System;
using Unity.Burst;

struct Point
{
    public int X, Y;
    public void Deconstruct(out int x, out int y)
    {
        x = X;
        y = Y;
    }
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var(x, y) = new Point
        {
            X = 3,
            Y = 4
        };
        Console.WriteLine($"{x} {y}");
        (y, x) = new Point
        {
            X = 5,
            Y = 6
        };
        Console.WriteLine($"{x} {y}");
    }
}
