using System;
using System.Collections.Generic;

static class Program
{
    static void Main()
    {
        var all = new List<Func<int>>();
        for (int i = 0; i < 2; i++)
        {
            int copy = i;
            all.Add(() => i * 10 + copy);
        }

        foreach (var n in new[]
        {
            7,
            8
        }

        )
            all.Add(() => n);
        foreach (var f in all)
            Console.WriteLine(f());
    }
}
