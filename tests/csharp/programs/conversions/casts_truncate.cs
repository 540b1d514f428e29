using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        float f = -2.7f;
        double d = 2.999;
        Console.WriteLine($"{(int)f} {(int)d} {(long)-d}");
        Console.WriteLine($"{(int)(f * 10)} {(int)f * 10}");
        Console.WriteLine($"{(byte)d} {(uint)d}");
    }
}
