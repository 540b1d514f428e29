using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        {
            int x = 1;
            Console.WriteLine($"{x}");
        }

        {
            float x = 2.5f;
            Console.WriteLine($"{x}");
        }

        for (int i = 0; i < 2; i++)
        {
            int fresh = default;
            fresh += i + 1;
            Console.WriteLine($"{fresh}");
        }

        for (long i = 5; i < 6; i++)
            Console.WriteLine($"{i}");
    }
}
