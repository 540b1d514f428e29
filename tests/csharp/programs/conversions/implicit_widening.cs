using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    static double Half(double value) => value / 2;
    static long Twice(long value) => value * 2;
    static float Three() => 3;
    [BurstCompile]
    static void Main()
    {
        byte b = 7;
        int i = b;
        long l = i;
        float f = l;
        double d = f;
        Console.WriteLine($"{f / 2} {d / 2}");
        Console.WriteLine($"{Half(b)} {Twice(int.MaxValue)} {Three() / 2}");
    }
}
