using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    static readonly int[] Costs =
    {
        10,
        25,
        60
    };
    [BurstCompile]
    static void Main()
    {
        int total = 0;
        for (int i = 0; i < Costs.Length; i++)
            total += Costs[i] * i;
        Console.WriteLine($"{total}");
    }
}
