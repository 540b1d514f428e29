using System;

class Box
{
    public int Value;
}

static class Program
{
    static void Main()
    {
        var a = new Box();
        var b = a;
        b.Value = 3;
        Console.WriteLine(a.Value);
        var c = new Box
        {
            Value = 3
        };
        Console.WriteLine($"{a == b} {a == c} {a.Equals(c)} {a != null}");
        Console.WriteLine(a);
    }
}
