using System;
using System.Collections.Generic;

struct Cell
{
    public int X, Y;
}

static class Program
{
    static void Main()
    {
        var units = new Dictionary<Cell, List<int>>();
        for (int id = 0; id < 5; id++)
        {
            var cell = new Cell
            {
                X = id % 2
            };
            if (!units.TryGetValue(cell, out var here))
                units[cell] = here = new List<int>();
            here.Add(id);
        }

        foreach (var(cell, ids)in units)
            Console.WriteLine($"{cell.X} {ids.Count}");
        foreach (var key in units.Keys)
            Console.WriteLine(key.X);
        foreach (var ids in units.Values)
            Console.WriteLine(ids[0]);
    }
}
