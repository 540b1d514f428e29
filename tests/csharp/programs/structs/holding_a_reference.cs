using System;
using System.Collections.Generic;

struct Bag
{
    public List<int> Items;
    public int Count;
    public string Name;
}

static class Program
{
    static void Main()
    {
        var a = new Bag
        {
            Items = new List<int>()
        };
        var b = a;
        b.Items.Add(1);
        b.Count++;
        Console.WriteLine($"{a.Items.Count} {a.Count} {a.Name == null}");
    }
}
