using System;
using Unity.Burst;

readonly struct Vec
{
    public readonly float X, Y;
    public Vec(float x, float y)
    {
        X = x;
        Y = y;
    }

    public static Vec operator +(Vec a, Vec b) => new Vec(a.X + b.X, a.Y + b.Y);
    public static Vec operator -(Vec a) => new Vec(-a.X, -a.Y);
    public static Vec operator *(Vec a, float k) => new Vec(a.X * k, a.Y * k);
    public static Vec operator *(float k, Vec a) => a * k;
    public static Vec operator ++(Vec a) => a + new Vec(1, 1);
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var v = new Vec(1, 2);
        v += 2 * v + -v * 0.5f;
        Console.WriteLine($"{v.X} {v.Y}");
        var before = v++;
        Console.WriteLine($"{before.X} {v.X}");
    }
}
