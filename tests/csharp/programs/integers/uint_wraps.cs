using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        uint zero = 0, one = 1, big = 4000000000;
        Console.WriteLine($"{zero - one} {~zero}");
        Console.WriteLine($"{big + big} {big * 3}");
        Console.WriteLine($"{big > one}");
        zero--;
        Console.WriteLine($"{zero}");
    }
}
