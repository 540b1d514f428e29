using System;
using System.Collections.Generic;

static class Program
{
    static void Main()
    {
        foreach (char c in "hi")
            Console.WriteLine(c);
        foreach (float f in new[]
        {
            1,
            2
        }

        )
            Console.WriteLine(f / 4);
        foreach (int n in new[]
        {
            1.9,
            -1.9
        }

        )
            Console.WriteLine(n);
        foreach (var n in new List<int>
        {
            1,
            2,
            3,
            4
        }

        )
        {
            if (n == 2)
                continue;
            if (n == 4)
                break;
            Console.WriteLine(n);
        }
    }
}
