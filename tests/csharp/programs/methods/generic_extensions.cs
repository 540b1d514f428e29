using System;
using System.Collections.Generic;

static class Extensions
{
    public static T Last<T>(this List<T> list) => list[list.Count - 1];
    public static bool IsBlank(this string text) => text == null || text.Length == 0;
}

static class Program
{
    static void Main()
    {
        Console.WriteLine(new List<float> { 1, 2.5f }.Last());
        string none = null;
        Console.WriteLine($"{none.IsBlank()} {"a".IsBlank()}");
    }
}
