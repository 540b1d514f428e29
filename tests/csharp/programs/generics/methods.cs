using System;
using Unity.Burst;

struct Point
{
    public int X;
}

[BurstCompile]
static class Program
{
    static void Swap<T>(ref T a, ref T b)
    {
        T kept = a;
        a = b;
        b = kept;
    }

    static T Pick<T>(bool first, T a, T b) => first ? a : b;
    [BurstCompile]
    static void Main()
    {
        float x = 1, y = 2;
        Swap(ref x, ref y);
        Console.WriteLine($"{x} {y}");
        Point p = new Point
        {
            X = 1
        }, q = default;
        Swap<Point>(ref p, ref q);
        Console.WriteLine($"{p.X} {q.X}");
        Console.WriteLine($"{Pick(true, 1, 2.5f) / 2}");
    }
}
