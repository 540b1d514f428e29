using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        float big = 3e10f, nan = float.NaN, minus = -1f;
        Console.WriteLine($"{(int)big} {(int)-big} {(int)nan}");
        Console.WriteLine($"{(uint)minus} {(uint)big}");
        double huge = 1e30;
        Console.WriteLine($"{(long)huge} {(ulong)huge}");
    }
}
