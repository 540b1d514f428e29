using System;

struct S
{
    public int X;
    public int Next() => ++X;
}

static class Program
{
    static void Main()
    {
        var array = new S[1];
        foreach (var s in array)
        {
            s.Next();
            Console.WriteLine(s.X);
        }

        Console.WriteLine(array[0].X);
    }
}
