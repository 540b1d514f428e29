using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    static int Leave()
    {
        int n = 1;
        try
        {
            return n;
        }
        finally
        {
            n = 2;
            Console.WriteLine("finally");
        }
    }

    [BurstCompile]
    static void Main()
    {
        int left = Leave();
        Console.WriteLine($"{left}");
        for (int i = 0; i < 3; i++)
        {
            try
            {
                if (i == 0)
                    continue;
                if (i == 1)
                    break;
            }
            finally
            {
                Console.WriteLine($"{i}");
            }
        }
    }
}
