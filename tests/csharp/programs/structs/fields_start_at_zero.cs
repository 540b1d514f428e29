using System;
using Unity.Burst;

enum Mode
{
    Walk = 1,
    Idle = 0
}

struct Inner
{
    public int A;
    public double B;
}

struct Outer
{
    public float Speed;
    public bool Alive;
    public Inner Inner;
    public Mode Mode;
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var made = new Outer();
        Outer blank = default;
        Console.WriteLine($"{made.Speed} {made.Alive} {made.Inner.A} {made.Inner.B}");
        Console.WriteLine($"{blank.Mode}");
        Console.WriteLine($"{default(Outer).Inner.A}");
    }
}
