using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    static float Scale(int level) => level switch
    {
        0 => 1,
        1 or 2 => 1.5f,
        < 0 => -1,
        >= 10 and < 20 => 3,
        _ when level % 2 == 0 => 4,
        _ => 5
    };
    [BurstCompile]
    static void Main()
    {
        Console.WriteLine($"{Scale(0)} {Scale(2)} {Scale(-4)} {Scale(15)} {Scale(20)} {Scale(21)}");
    }
}
