using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int a = -7;
        float f = 2.5f;
        Console.WriteLine($"{Math.Abs(a) / 2} {Math.Abs(-f)} {Math.Sign(a)}");
        Console.WriteLine($"{Math.Min(a, 3)} {Math.Max(a, f)} {Math.Max(1L, a)}");
        Console.WriteLine($"{Math.Clamp(a, 0, 5)} {Math.Clamp(f, 0f, 1f)}");
    }
}
