using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int i = 1;
        Console.WriteLine($"{i++ + i * 10}");
        int x = 1;
        x += (x = 5);
        Console.WriteLine($"{x}");
        int y = 2;
        Console.WriteLine($"{y + (y = 10) + y}");
        int z = 1;
        z = z++ + ++z;
        Console.WriteLine($"{z}");
    }
}
