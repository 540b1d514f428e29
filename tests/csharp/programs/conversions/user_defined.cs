using System;
using Unity.Burst;

struct Metres
{
    public float Value;
    public static implicit operator Metres(float value) => new Metres
    {
        Value = value
    };
    public static explicit operator int (Metres m) => (int)m.Value;
}

[BurstCompile]
static class Program
{
    static float Twice(Metres m) => m.Value * 2;
    [BurstCompile]
    static void Main()
    {
        Metres a = 2.5f;
        Metres b = 3;
        Console.WriteLine($"{a.Value} {b.Value}");
        Console.WriteLine($"{(int)a} {(long)a} {Twice(4)}");
    }
}
