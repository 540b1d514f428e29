using System;
using System.Collections.Generic;

struct S
{
    public int X;
    public int Next() => ++X;
}

static class Program
{
    static S Property { get; set; }

    static void Main()
    {
        var array = new S[1];
        var list = new List<S>
        {
            new S()
        };
        array[0].Next();
        list[0].Next();
        Property.Next();
        Console.WriteLine($"{array[0].X} {list[0].X} {Property.X}");
    }
}
