using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        for (int low = 0, high = 5; low < high; low++, high--)
            Console.WriteLine($"{low} {high}");
        for (int i = 3; i >= 0; i -= 2)
            Console.WriteLine($"{i}");
        for (float t = 0; t <= 1; t += 0.4f)
            Console.WriteLine($"{t}");
        int n = 0;
        for (;;)
        {
            if (++n > 2)
                break;
        }

        Console.WriteLine($"{n}");
        for (uint u = 2; u < 5; u--)
            Console.WriteLine($"{u}");
    }
}
