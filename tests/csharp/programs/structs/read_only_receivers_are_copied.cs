using System;
using Unity.Burst;

struct S
{
    public int X;
    public int Next() => ++X;
}

[BurstCompile]
static class Program
{
    static void Look(in S s)
    {
        Console.WriteLine($"{s.Next()} {s.X}");
    }

    [BurstCompile]
    static void Main()
    {
        var s = new S
        {
            X = 1
        };
        Look(s);
        ref readonly S view = ref s;
        view.Next();
        Console.WriteLine($"{s.X}");
        s.X = 5;
        Console.WriteLine($"{view.X}");
    }
}
