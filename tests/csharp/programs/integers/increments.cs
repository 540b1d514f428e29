using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int i = 5;
        Console.WriteLine($"{i++}");
        Console.WriteLine($"{++i}");
        Console.WriteLine($"{i--}");
        Console.WriteLine($"{--i}");
        float f = 0.5f;
        f++;
        Console.WriteLine($"{f}");
        long l = int.MaxValue;
        Console.WriteLine($"{++l}");
        byte b = 255;
        Console.WriteLine($"{++b}");
    }
}
