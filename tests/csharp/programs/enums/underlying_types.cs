using System;
using Unity.Burst;

enum Small : byte
{
    A = 254,
    B
}

enum Wide : long
{
    Far = 1L << 40
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var small = Small.B;
        small++;
        Console.WriteLine($"{(int)small}");
        Console.WriteLine($"{(long)Wide.Far}");
        Small zero = 0;
        Console.WriteLine($"{zero == small}");
    }
}
