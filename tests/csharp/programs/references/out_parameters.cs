using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    static bool TryDivide(int a, int b, out int quotient, out int rest)
    {
        if (b == 0)
        {
            quotient = rest = 0;
            return false;
        }

        quotient = a / b;
        rest = a % b;
        return true;
    }

    [BurstCompile]
    static void Main()
    {
        if (TryDivide(17, 5, out var q, out int r))
            Console.WriteLine($"{q} {r}");
        Console.WriteLine($"{TryDivide(1, 0, out q, out _)}");
        Console.WriteLine($"{q}");
    }
}
