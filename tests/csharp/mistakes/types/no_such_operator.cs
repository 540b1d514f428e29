using System;

struct Point
{
    public int X;
}

static class Program
{
    static void Main()
    {
        var a = new Point();
        Console.WriteLine(a == a); // error CS0019
    }
}
