using System;
using Unity.Burst;

struct Pair
{
    public int A, B;
    public int this[int i]
    {
        get
        {
            return i == 0 ? A : B;
        }

        set
        {
            if (i == 0)
                A = value;
            else
                B = value;
        }
    }
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var pair = new Pair();
        pair[0] = 4;
        pair[1] += pair[0] * 2;
        pair[0]++;
        Console.WriteLine($"{pair.A} {pair.B}");
    }
}
