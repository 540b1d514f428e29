using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        for (int i = 0; i < 10; i++)
        {
            if (i == 2)
                i += 5;
            Console.WriteLine($"{i}");
        }

        int end = 3;
        for (int i = 0; i < end; i++)
        {
            if (i == 0)
                end = 5;
            Console.WriteLine($"{i}");
        }

        int last;
        for (last = 0; last < 4; last++)
        {
        }

        Console.WriteLine($"{last}");
    }
}
