using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        int a = 2, b = 3, c = 4;
        Console.WriteLine($"{a + b * c} {a * b % c} {a - b - c}");
        Console.WriteLine($"{a << 1 + b} {a | b & c} {a ^ b | c}");
        Console.WriteLine($"{a < b == b < c}");
        Console.WriteLine($"{-a * -b} {~a + 1}");
        Console.WriteLine($"{a > b || b < c && c < a}");
        Console.WriteLine($"{100 / c / b}");
    }
}
