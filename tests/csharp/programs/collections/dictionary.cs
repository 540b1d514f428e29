using System;
using System.Collections.Generic;

static class Program
{
    static void Main()
    {
        var stock = new Dictionary<string, int>
        {
            {
                "wood",
                3
            },
            {
                "iron",
                1
            }
        };
        stock["gold"] = 7;
        stock["wood"] += 2;
        Console.WriteLine($"{stock.TryGetValue("wood", out var wood)} {wood}");
        Console.WriteLine($"{stock.TryGetValue("silk", out var silk)} {silk}");
        foreach (var pair in stock)
            Console.WriteLine($"{pair.Key} {pair.Value}");
        Console.WriteLine($"{stock.Remove("iron")} {stock.Count} {stock.ContainsKey("iron")}");
        try
        {
            stock.Add("gold", 1);
        }
        catch (ArgumentException)
        {
            Console.WriteLine("twice");
        }
    }
}
