using System;

static class Program
{
    static void Main()
    {
        var grid = new int[2, 3];
        grid[1, 2] = 5;
        grid[0, 1]++;
        Console.WriteLine($"{grid.Length} {grid.GetLength(0)} {grid.GetLength(1)}");
        int[, ] given =
        {
            {
                1,
                2
            },
            {
                3,
                4
            }
        };
        foreach (var n in given)
            Console.WriteLine(n + grid[1, 2]);
    }
}
