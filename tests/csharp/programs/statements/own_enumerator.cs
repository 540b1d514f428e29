using System;

struct Countdown
{
    public int Current { get; private set; }

    public Countdown(int from)
    {
        Current = from + 1;
    }

    public Countdown GetEnumerator() => this;
    public bool MoveNext() => --Current > 0;
}

static class Program
{
    static void Main()
    {
        var three = new Countdown(3);
        foreach (var n in three)
            Console.WriteLine(n);
        foreach (var n in three)
            Console.WriteLine(-n);
    }
}
