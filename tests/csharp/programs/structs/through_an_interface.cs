using System;

interface ICounter
{
    int Next();
}

struct Counter : ICounter
{
    public int X;
    public int Next() => ++X;
}

static class Program
{
    static void Main()
    {
        var plain = new Counter();
        ICounter boxed = plain;
        boxed.Next();
        var same = boxed;
        Console.WriteLine(same.Next());
        Console.WriteLine($"{plain.X} {((Counter)boxed).X}");
    }
}
