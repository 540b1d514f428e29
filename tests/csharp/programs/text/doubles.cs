using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        double one = 1;
        Console.WriteLine($"{one} {one / 3} {one * 1e14} {one * 1e15} {one * 1e17} {one * 1e-5}");
        Console.WriteLine($"{0.1 + 0.2} {double.MaxValue} {123456789012345680.0}");
    }
}
