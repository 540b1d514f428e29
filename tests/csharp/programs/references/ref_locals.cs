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
        var p = new Point();
        ref int x = ref p.X;
        x = 4;
        p.X++;
        Console.WriteLine($"{x}");
        ref Point whole = ref p;
        whole = new Point
        {
            X = 8,
            Y = 9
        };
        Console.WriteLine($"{x} {p.Y}");
    }
}
