using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        float zero = 0f;
        float nan = zero / zero, other = nan;
        Console.WriteLine($"{nan == other} {nan != other} {nan < 1} {nan >= 1}");
        Console.WriteLine($"{!(nan < 1)}");
        Console.WriteLine($"{float.IsNaN(nan)} {float.IsInfinity(1 / zero)}");
    }
}
