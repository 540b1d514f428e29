using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    static (int Low, int High) Order(int a, int b) => a < b ? (a, b) : (b, a);
    [BurstCompile]
    static void Main()
    {
        var range = Order(9, 4);
        Console.WriteLine($"{range.Low} {range.High} {range.Item1}");
        var(low, _) = Order(2, 1);
        Console.WriteLine($"{low}");
    }
}
