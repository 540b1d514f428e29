using System;
using System.Collections.Generic;

static class Program
{
    static void Main()
    {
        var list = new List<int>
        {
            4,
            8
        };
        list.Add(15);
        list.Insert(0, 1);
        list.AddRange(new[] { 8, 16 });
        Console.WriteLine($"{list.Remove(8)} {list.Remove(99)}");
        list.RemoveAt(0);
        list[0] += 1;
        Console.WriteLine(string.Join(",", list));
        Console.WriteLine($"{list.Count} {list.Contains(15)} {list.IndexOf(16)} {list.ToArray().Length}");
        list.Clear();
        Console.WriteLine(list.Count);
    }
}
