using System;
using System.Collections.Generic;

static class Program
{
    static void Main()
    {
        var list = new List<int>
        {
            5,
            2,
            8,
            3
        };
        list.Sort();
        Console.WriteLine(string.Join(",", list));
        list.Sort((a, b) => b.CompareTo(a));
        Console.WriteLine($"{list.Find(n => n < 5)} {list.FindIndex(n => n > 99)} {list.Exists(n => n == 8)}");
        Console.WriteLine(list.RemoveAll(n => n % 2 == 0));
        list.ForEach(n => Console.WriteLine(n));
    }
}
