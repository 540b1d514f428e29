using System;
using Unity.Burst;

struct S
{
    public int X;
    public int Next() => ++X;
    public void Reset()
    {
        this = default;
    }

    public void Twice()
    {
        Next();
        Next();
    }
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var s = new S();
        Console.WriteLine($"{s.Next()}");
        s.Twice();
        Console.WriteLine($"{s.X}");
        var copy = s;
        s.Reset();
        Console.WriteLine($"{s.X} {copy.X}");
    }
}
