using System;

struct Point
{
    public int X;
    public void Move() => X++;
}

class Unit
{
    public Point At;
}

static class Program
{
    static void Main()
    {
        var unit = new Unit();
        var alias = unit;
        unit.At.X = 4;
        unit.At.Move();
        var copy = unit.At;
        copy.Move();
        Console.WriteLine($"{alias.At.X} {copy.X}");
    }
}
