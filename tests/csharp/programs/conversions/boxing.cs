using System;

struct Point
{
    public int X;
}

static class Program
{
    static void Main()
    {
        var p = new Point
        {
            X = 1
        };
        object boxed = p;
        p.X = 2;
        Console.WriteLine(((Point)boxed).X);
        object number = 5;
        Console.WriteLine((int)number + 1);
        Console.WriteLine($"{number is int} {number is long} {number.Equals(5)}");
        try
        {
            Console.WriteLine((long)number);
        }
        catch (InvalidCastException)
        {
            Console.WriteLine("not a long");
        }
    }
}
