using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    static bool Say(int n, bool result)
    {
        Console.WriteLine($"{n}");
        return result;
    }

    [BurstCompile]
    static void Main()
    {
        bool a = Say(1, false) && Say(2, true);
        bool b = Say(3, true) || Say(4, true);
        bool c = Say(5, false) & Say(6, true);
        bool d = Say(7, true) | Say(8, true);
        Console.WriteLine($"{a} {b} {c} {d} {b ^ d}");
    }
}
