using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int found = 0;
        for (int y = 0; y < 5; y++)
        {
            for (int x = 0; x < 5; x++)
            {
                if (x > y)
                    break;
                if ((x + y) % 2 == 1)
                    continue;
                found += x * 10 + y;
            }

            if (found > 100)
                break;
        }

        Console.WriteLine($"{found}");
    }
}
