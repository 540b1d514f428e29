using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int i = 16777217;
        float f = 16777216f;
        Console.WriteLine($"{i == f}");
        Console.WriteLine($"{i + 0f} {i + 0.0}");
        long l = 9007199254740993;
        Console.WriteLine($"{(double)l} {(float)l}");
        uint u = 4294967295;
        Console.WriteLine($"{u * 1f}");
    }
}
