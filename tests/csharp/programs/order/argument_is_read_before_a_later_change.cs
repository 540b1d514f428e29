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
    static int Bump(ref int n) => ++n;
    static int First(S s, int ignored) => s.X;
    [BurstCompile]
    static void Main()
    {
        int n = 1;
        Console.WriteLine($"{n + Bump(ref n) + n}");
        var s = new S();
        Console.WriteLine($"{First(s, s.Next())}");
        s.X += s.Next();
        Console.WriteLine($"{s.X}");
    }
}
