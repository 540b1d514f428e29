// FNV-1a and xorshift, which rely on wraparound.
using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    static uint Hash(int value)
    {
        uint hash = 2166136261;
        for (int i = 0; i < 4; i++)
        {
            hash ^= (byte)(value >> (8 * i));
            hash *= 16777619;
        }

        return hash;
    }

    static ulong Next(ref ulong state)
    {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        return state;
    }

    [BurstCompile]
    static void Main()
    {
        Console.WriteLine($"{Hash(0)} {Hash(-12345)}");
        ulong state = 88172645463325252;
        Console.WriteLine($"{Next(ref state)}");
        Console.WriteLine($"{Next(ref state) % 1000}");
    }
}
