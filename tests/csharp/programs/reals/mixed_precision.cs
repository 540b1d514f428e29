using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        float third = 1f / 3;
        double wide = third;
        Console.WriteLine($"{wide}");
        Console.WriteLine($"{(float)(wide * 3)} {third * 3}");
        float f = 1;
        f += (float)1e-8;
        Console.WriteLine($"{f}");
        double d = 1;
        d += 1e-8f;
        Console.WriteLine($"{d}");
    }
}
