using System;
using System.Collections.Generic;

static class Program
{
    static int F()
    {
        Console.WriteLine("F");
        return 0;
    }

    static int G()
    {
        Console.WriteLine("G");
        return 5;
    }

    static void Main()
    {
        var a = new[]
        {
            1
        };
        a[F()] += G();
        a[F()]++;
        Console.WriteLine(a[0]);
        var list = new List<int>
        {
            1
        };
        list[F()] *= G();
        Console.WriteLine(list[0]);
    }
}
