using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        float one = 1f, zero = 0f;
        Console.WriteLine($"{one} {one / 3} {one * 1e7f} {one * 1e9f} {one * 1e-5f} {-zero}");
        Console.WriteLine($"{123456.789f} {0.0001f} {1e8f} {float.MaxValue} {1.5e-10f}");
    }
}
