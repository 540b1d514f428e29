// Names that mean something in Python, or in C# only in some places.
using System;
using Unity.Burst;

struct None
{
    public int def, self, lambda;
    public int pass() => def + self + lambda;
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var from = new None
        {
            def = 1,
            self = 2,
            lambda = 3
        };
        int @class = 4, range = 5, value = 6, var = 7, größe = 8, len = 0;
        for (int i = 0; i < range; i++)
            len++;
        Console.WriteLine($"{from.pass()} {@class} {len} {value} {var} {größe}");
    }
}
