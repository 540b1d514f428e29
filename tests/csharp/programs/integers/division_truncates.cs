using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int a = -7, b = 2, one = 1;
        Console.WriteLine($"{a / b} {-a / b} {a / -b} {-a / -b}");
        Console.WriteLine($"{one / b * 2f}");
        long big = -7000000001;
        Console.WriteLine($"{big / b}");
        uint u = 4000000001;
        Console.WriteLine($"{u / 2}");
    }
}
