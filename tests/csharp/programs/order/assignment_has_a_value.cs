using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int a, b;
        float f;
        f = a = b = 7;
        Console.WriteLine($"{a} {b} {f / 2}");
        byte small = 250;
        int wide = small += 10;
        Console.WriteLine($"{wide}");
    }
}
