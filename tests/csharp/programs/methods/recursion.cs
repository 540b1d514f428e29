using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    static int Fibonacci(int n) => n < 2 ? n : Fibonacci(n - 1) + Fibonacci(n - 2);
    static bool IsEven(int n) => n == 0 || IsOdd(n - 1);
    static bool IsOdd(int n) => n != 0 && IsEven(n - 1);
    [BurstCompile]
    static void Main()
    {
        Console.WriteLine($"{Fibonacci(15)} {IsEven(10)} {IsOdd(10)}");
    }
}
