using System;
using Unity.Burst;

struct Z
{
    public int A, B;
    public Z(int a, int b)
    {
        A = a;
        B = b;
    }
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var z = new Z(1, 2);
        z = new Z
        {
            A = z.B,
            B = z.A
        };
        Console.WriteLine($"{z.A} {z.B}");
        z = new Z(z.B, z.A);
        Console.WriteLine($"{z.A} {z.B}");
    }
}
