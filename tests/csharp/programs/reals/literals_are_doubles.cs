using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        float a = 0.1f, b = 0.2f;
        double c = 0.1, d = 0.2;
        Console.WriteLine($"{a + b == 0.3f}");
        Console.WriteLine($"{c + d == 0.3}");
        Console.WriteLine($"{a == c}");
        Console.WriteLine($"{a * 2.0} {a * 2f}");
        Console.WriteLine($"{0.1f + 0.2f == 0.3f} {0.1 + 0.2 == 0.3}");
    }
}
