using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        Console.WriteLine($"{1_000_000} {0xFF} {0b1010_1010}");
        Console.WriteLine($"{2147483648} {-2147483648} {4294967296}");
        Console.WriteLine($"{-9223372036854775808} {18446744073709551615}");
        var u = 1u;
        var l = 1L;
        Console.WriteLine($"{u - 2} {l << 40} {010}");
    }
}
