using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        uint u = 1;
        int i = -2;
        Console.WriteLine($"{u + i} {-u} {u * i}");
        Console.WriteLine($"{u > i}");
        Console.WriteLine($"{u - 2}");
        const int Two = 2;
        Console.WriteLine($"{u - Two}");
    }
}
