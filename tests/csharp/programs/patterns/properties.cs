using System;
using Unity.Burst;

struct Point
{
    public int X, Y;
}

struct Unit
{
    public Point At;
    public bool Alive;
}

[BurstCompile]
static class Program
{
    static int Rank(Unit unit) => unit switch
    {
        { Alive: false } => 0,
        { At: { X: 0, Y: 0 } } => 1,
        { At: { X: var x, Y: > 0 } } => x,
        _ => -1
    };
    [BurstCompile]
    static void Main()
    {
        var unit = new Unit();
        Console.WriteLine($"{Rank(unit)}");
        unit.Alive = true;
        Console.WriteLine($"{Rank(unit)}");
        unit.At.X = 7;
        Console.WriteLine($"{Rank(unit)}");
        unit.At.Y = 1;
        Console.WriteLine($"{Rank(unit)}");
    }
}
