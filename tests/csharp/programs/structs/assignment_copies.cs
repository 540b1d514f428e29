using System;
using Unity.Burst;

struct S
{
    public int X;
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var a = new S();
        a.X = 1;
        var b = a;
        b.X = 2;
        Console.WriteLine($"{a.X} {b.X}");
        a = b;
        b.X++;
        Console.WriteLine($"{a.X} {b.X}");
    }
}
