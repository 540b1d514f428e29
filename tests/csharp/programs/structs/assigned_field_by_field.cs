using System;
using Unity.Burst;

struct Point
{
    public int X, Y;
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        Point p;
        p.X = 3;
        p.Y = p.X + 1;
        var q = p;
        Console.WriteLine($"{q.X} {q.Y}");
    }
}
