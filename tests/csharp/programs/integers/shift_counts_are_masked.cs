using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int one = 1, count = 33, minus = -1;
        long wide = 1;
        Console.WriteLine($"{one << count} {wide << count} {one << (count - 2)}");
        Console.WriteLine($"{one << minus} {wide << (count + 32)}");
        Console.WriteLine($"{256 >> count}");
    }
}
