using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        float zero = 0f, one = 1f;
        Console.WriteLine($"{one / zero} {-one / zero} {zero / zero}");
        Console.WriteLine($"{one % zero}");
        double wide = 0;
        Console.WriteLine($"{1 / wide} {1 / -wide}");
    }
}
