using System;

class Outer
{
    static int secret = 7;
    public enum Kind
    {
        A,
        B
    }

    public struct Inner
    {
        public Kind Kind;
        public int Peek() => secret;
    }
}

static class Program
{
    static void Main()
    {
        var inner = new Outer.Inner
        {
            Kind = Outer.Kind.B
        };
        Console.WriteLine($"{inner.Peek()} {inner.Kind}");
        Console.WriteLine(inner);
    }
}
