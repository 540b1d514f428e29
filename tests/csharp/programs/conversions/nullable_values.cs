using System;

static class Program
{
    static void Main()
    {
        int? none = null, five = 5;
        Console.WriteLine($"{none.HasValue} {five.HasValue} {five.Value}");
        Console.WriteLine(none ?? -1);
        Console.WriteLine($"{(five + 1)} {(none + 1).HasValue}");
        Console.WriteLine($"{none < 1} {none == null} {five == 5}");
        Console.WriteLine(none.GetValueOrDefault());
        none ??= 7;
        Console.WriteLine(none);
    }
}
