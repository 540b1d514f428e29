using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    static int F(ref int a, in int b)
    {
        a = 5;
        return b;
    }

    [BurstCompile]
    static void Main()
    {
        int k = 1;
        Console.WriteLine($"{F(ref k, in k)}");
        k = 1;
        Console.WriteLine($"{F(ref k, k)}");
        k = 1;
        Console.WriteLine($"{F(ref k, k + 0)}");
    }
}
