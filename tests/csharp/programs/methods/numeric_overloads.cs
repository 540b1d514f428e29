using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    static int Pick(int n) => 1;
    static int Pick(uint n) => 2;
    static int Pick(long n) => 3;
    static int Pick(float n) => 4;
    static int Pick(double n) => 5;
    [BurstCompile]
    static void Main()
    {
        byte b = 1;
        ulong big = 1;
        uint u = 1;
        Console.WriteLine($"{Pick(b)} {Pick(1u)} {Pick(1L)} {Pick(big)} {Pick(1.0)} {Pick(u + b)} {Pick(-u)} {Pick(1f * 2)}");
    }
}
