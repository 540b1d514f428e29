using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    static int Winner(int a, int b) => (a, b) switch
    {
        (0, 2) or (1, 0) or (2, 1) => 1,
        var (x, y)when x == y => 0,
        (_, _) => 2
    };
    [BurstCompile]
    static void Main()
    {
        Console.WriteLine($"{Winner(0, 2)} {Winner(1, 1)} {Winner(1, 2)}");
    }
}
