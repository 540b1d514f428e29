using System;
using Unity.Burst;

enum Mode
{
    Slow,
    Fast
}

[BurstCompile]
static class Program
{
    static float Move(float distance, float scale = 2, Mode mode = Mode.Fast, bool back = default) => distance * scale * (mode == Mode.Fast ? 10 : 1) * (back ? -1 : 1);
    static int Pick(int a) => 1;
    static int Pick(int a, int b = 0) => 2;
    [BurstCompile]
    static void Main()
    {
        float a = Move(1), b = Move(1, 3), c = Move(1, back: true), d = Move(mode: Mode.Slow, distance: 4);
        Console.WriteLine($"{a} {b} {c} {d} {Pick(0)}");
    }
}
