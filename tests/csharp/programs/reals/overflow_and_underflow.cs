using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        float max = float.MaxValue, tiny = float.Epsilon;
        Console.WriteLine($"{max * 2} {-max * 2}");
        Console.WriteLine($"{tiny} {tiny / 2}");
        double huge = 1e300;
        Console.WriteLine($"{(float)huge} {huge * huge}");
    }
}
