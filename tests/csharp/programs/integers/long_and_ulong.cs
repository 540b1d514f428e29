using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        long max = long.MaxValue, million = 1000000;
        ulong zero = 0, big = ulong.MaxValue;
        Console.WriteLine($"{max + 1} {million * million}");
        Console.WriteLine($"{zero - 1} {big / 3} {big % 10}");
        Console.WriteLine($"{big * big} {big >> 60}");
        int i = 100000;
        Console.WriteLine($"{(long)i * i} {(long)(i * i)}");
    }
}
