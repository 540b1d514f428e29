using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int i = -8;
        uint u = 0x80000000;
        long l = -8;
        Console.WriteLine($"{i >> 1} {u >> 31} {l >> 1}");
        Console.WriteLine($"{i >> 31} {(uint)i >> 28}");
    }
}
