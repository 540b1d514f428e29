using System;
using System.Collections.Generic;

struct Point
{
    public int X, Y;
}

class Unit
{
    public Point At = new Point
    {
        X = 1,
        Y = 1
    };
    public List<int> Path { get; } = new List<int>
    {
        0
    };

    public Unit Leader;
}

static class Program
{
    static void Main()
    {
        var unit = new Unit
        {
            At =
            {
                Y = 5
            },
            Path =
            {
                1,
                2
            },
            Leader = new()
            {
                At = new Point
                {
                    X = 9
                }
            }
        };
        Console.WriteLine($"{unit.At.X} {unit.At.Y} {unit.Path.Count} {unit.Leader.At.Y}");
    }
}
