using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        for (int i = 0; i < 3; i++)
        {
            if (i == 1)
                continue;
            Console.WriteLine($"{i}");
        }

        for (int i = 1; i < 40; i *= 3)
        {
            if (i == 3)
                continue;
            Console.WriteLine($"{i}");
        }
    }
}
