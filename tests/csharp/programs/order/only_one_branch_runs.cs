using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int a = 0, b = 0;
        bool yes = true;
        int c = yes ? a++ : b++;
        Console.WriteLine($"{a} {b} {c}");
        if (!yes && (b = 5) > 0)
            a = 100;
        Console.WriteLine($"{a} {b}");
        while (a++ < 3 && (b += 2) < 100)
        {
        }

        Console.WriteLine($"{a} {b}");
    }
}
