using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        bool yes = true;
        int one = 1;
        Console.WriteLine($"{((yes ? one : 2f) / 2)}");
        Console.WriteLine($"{((yes ? one : 2) / 2)}");
        Console.WriteLine($"{((yes ? int.MaxValue : 0L) + one)}");
    }
}
