using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        float big = 16777216f, one = 1f;
        Console.WriteLine($"{big + one + one}");
        float sum = 0;
        for (int i = 0; i < 10; i++)
            sum += 0.1f;
        Console.WriteLine($"{sum}");
        double wide = 0;
        for (int i = 0; i < 10; i++)
            wide += 0.1;
        Console.WriteLine($"{wide}");
    }
}
