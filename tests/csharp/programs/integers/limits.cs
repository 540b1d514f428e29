using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        Console.WriteLine($"{sbyte.MinValue} {sbyte.MaxValue} {byte.MaxValue}");
        Console.WriteLine($"{short.MinValue} {short.MaxValue} {ushort.MaxValue}");
        Console.WriteLine($"{int.MinValue} {int.MaxValue} {uint.MaxValue}");
        Console.WriteLine($"{long.MinValue} {long.MaxValue} {ulong.MaxValue}");
        Console.WriteLine($"{sizeof(int)} {sizeof(double)} {sizeof(char)} {sizeof(bool)}");
    }
}
