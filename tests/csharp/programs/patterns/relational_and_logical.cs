using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int n = 7;
        float f = 0.5f;
        Console.WriteLine($"{n is> 0 and < 10} {n is not 7} {n is 1 or 7} {f is >= 0 and <= 1}");
        Console.WriteLine($"{n is not (1 or 2) and < 8}");
        if (n * 2 is var twice && twice > 10)
            Console.WriteLine($"{twice}");
    }
}
