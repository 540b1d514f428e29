using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int max = int.MaxValue, min = int.MinValue, big = 100000;
        Console.WriteLine($"{max + 1} {min - 1} {-min}");
        Console.WriteLine($"{big * big}");
        max++;
        Console.WriteLine($"{max}");
        Console.WriteLine($"{big * big / 7} {(big * big * big) >> 3}");
    }
}
