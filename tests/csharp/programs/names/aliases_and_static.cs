using System;
using static System.Math;
using Scores = System.Collections.Generic.List<int>;
using Generic = System.Collections.Generic;

static class Program
{
    static void Main()
    {
        var scores = new Scores
        {
            Max(1, 2),
            Abs(-3)
        };
        Generic.List<int> same = scores;
        Console.WriteLine(same[0] + same[1]);
    }
}
