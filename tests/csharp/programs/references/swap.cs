using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    static void Swap(ref int a, ref int b)
    {
        int kept = a;
        a = b;
        b = kept;
    }

    [BurstCompile]
    static void Main()
    {
        int x = 1, y = 2;
        Swap(ref x, ref y);
        Console.WriteLine($"{x} {y}");
        Swap(ref x, ref x);
        Console.WriteLine($"{x}");
    }
}
