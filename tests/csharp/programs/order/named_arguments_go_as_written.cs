using System;
using Unity.Burst;

struct Pair
{
    public int A, B;
}

[BurstCompile]
static class Program
{
    static int Say(int n)
    {
        Console.WriteLine($"{n}");
        return n;
    }

    static int Two(int a, int b) => a * 10 + b;
    [BurstCompile]
    static void Main()
    {
        int both = Two(b: Say(1), a: Say(2));
        Console.WriteLine($"{both}");
        var pair = new Pair
        {
            B = Say(3),
            A = Say(4)
        };
        Console.WriteLine($"{pair.A} {pair.B}");
    }
}
