using System;
using Unity.Burst;

struct S
{
    public int X;
}

[BurstCompile]
static class Program
{
    static void ByValue(S s)
    {
        s.X = 9;
    }

    static void ByReference(ref S s)
    {
        s.X = 9;
    }

    [BurstCompile]
    static void Main()
    {
        var a = new S
        {
            X = 1
        };
        ByValue(a);
        Console.WriteLine($"{a.X}");
        ByReference(ref a);
        Console.WriteLine($"{a.X}");
    }
}
