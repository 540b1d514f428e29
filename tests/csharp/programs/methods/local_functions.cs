using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        Console.WriteLine($"{Cube(3)}");
        Console.WriteLine($"{Factorial(10)}");
        static int Cube(int n) => n * n * n;
        int Factorial(int n)
        {
            return n <= 1 ? 1 : n * Factorial(n - 1);
        }
    }
}
