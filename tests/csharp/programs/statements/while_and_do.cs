using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int n = 27, steps = 0;
        while (n != 1)
        {
            n = n % 2 == 0 ? n / 2 : 3 * n + 1;
            steps++;
        }

        Console.WriteLine($"{steps}");
        do
        {
            n++;
            if (n == 2)
                continue;
            Console.WriteLine($"{n}");
        }
        while (n < 4);
        do
        {
            Console.WriteLine("once");
        }
        while (false);
    }
}
