using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var a = (X: 1, Y: 2f);
        var b = a;
        b.X += 5;
        Console.WriteLine($"{a.X} {b.X}");
        Console.WriteLine($"{a == (1, 2f)} {a != b}");
        int count = 3;
        var inferred = (count, a.Y);
        Console.WriteLine($"{inferred.count} {inferred.Y}");
    }
}
