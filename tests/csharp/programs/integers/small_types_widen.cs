using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        byte b = 200, c = 100;
        Console.WriteLine($"{b + c}");
        b += 100;
        Console.WriteLine($"{b}");
        sbyte s = 127;
        s++;
        Console.WriteLine($"{s}");
        short h = -32768;
        h--;
        Console.WriteLine($"{h}");
        ushort w = 0;
        w -= 1;
        Console.WriteLine($"{w} {-w} {~c}");
        c <<= 2;
        Console.WriteLine($"{c}");
    }
}
