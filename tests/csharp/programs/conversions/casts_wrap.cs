using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int big = 300, minus = -1;
        long wide = 5000000000;
        Console.WriteLine($"{(byte)big} {(uint)minus} {(sbyte)(big - 100)}");
        Console.WriteLine($"{(int)wide} {(short)wide} {(ulong)minus}");
        uint u = 4294967295;
        Console.WriteLine($"{(int)u} {(long)u} {(ushort)minus}");
    }
}
