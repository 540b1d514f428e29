using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int a = 1, b = 2;
        (a, b) = (b, a + b);
        Console.WriteLine($"{a} {b}");
        (float x, long y) = (a, b);
        Console.WriteLine($"{x / 4} {y}");
        var(p, (q, r)) = (1, (2.5f, true));
        Console.WriteLine($"{p} {q} {r}");
    }
}
