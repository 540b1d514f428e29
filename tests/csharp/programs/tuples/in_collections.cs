using System;
using System.Collections.Generic;

static class Program
{
    static void Main()
    {
        var list = new List<(string Name, int Score)>
        {
            ("ann", 3),
            ("bo", 5)
        };
        foreach (var(name, score)in list)
            Console.WriteLine($"{name} {score}");
        Console.WriteLine(list[0]);
        var cells = new Dictionary<(int, int), bool>
        {
            [(1, 2)] = true
        };
        Console.WriteLine($"{cells.ContainsKey((1, 2))} {cells.ContainsKey((2, 1))}");
        Console.WriteLine((1.5f, true, 'c'));
    }
}
