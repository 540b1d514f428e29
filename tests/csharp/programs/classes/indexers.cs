using System;

class Grid
{
    readonly int[] cells = new int[9];
    public int this[int x, int y] { get => cells[y * 3 + x]; set => cells[y * 3 + x] = value; }

    public int this[string corner] => corner == "first" ? cells[0] : cells[8];
}

static class Program
{
    static void Main()
    {
        var grid = new Grid
        {
            [0, 0] = 4
        };
        grid[2, 2] += 7;
        Console.WriteLine($"{grid["first"]} {grid["last"]}");
    }
}
