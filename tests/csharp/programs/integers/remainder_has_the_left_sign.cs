using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int a = 7, b = 2;
        float f = -7.5f;
        double d = 7.25;
        Console.WriteLine($"{-a % b} {a % -b} {-a % -b} {a % b}");
        Console.WriteLine($"{f % b} {d % -b}");
        long l = -9000000001;
        Console.WriteLine($"{l % 7}");
    }
}
