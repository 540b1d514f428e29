using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int a = 0b1100, b = 0b1010;
        Console.WriteLine($"{a & b} {a | b} {a ^ b} {~a}");
        a |= 1 << 8;
        a &= ~4;
        a ^= b;
        Console.WriteLine($"{a}");
        uint mask = 0xFF00FF00;
        Console.WriteLine($"{mask & 0x0FF0} {~mask} {mask ^ uint.MaxValue}");
    }
}
