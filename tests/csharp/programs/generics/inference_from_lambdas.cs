using System;
using System.Collections.Generic;

static class Program
{
    static List<TOut> Map<TIn, TOut>(List<TIn> items, Func<TIn, TOut> f)
    {
        var result = new List<TOut>();
        foreach (var item in items)
            result.Add(f(item));
        return result;
    }

    static void Main()
    {
        foreach (var half in Map(new List<int> { 1, 3 }, n => n / 2f))
            Console.WriteLine(half);
    }
}
