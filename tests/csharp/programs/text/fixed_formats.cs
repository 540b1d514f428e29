using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        float f = 2.5f;
        double d = 1234.5678;
        int n = 42;
        Console.WriteLine($"{f:F2} {f:F0} {d:F1} {n:F1} {-f:F3}");
        Console.WriteLine($"{n:D5} {-n:D4} {n:X} {255:x4} {-1:X}");
        Console.WriteLine($"{0.125f:F2} {1.005:F2} {3.5f:F0}");
    }
}
