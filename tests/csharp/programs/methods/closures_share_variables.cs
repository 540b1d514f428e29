using System;

static class Program
{
    static Func<int> Counter()
    {
        int count = 0;
        return () => ++count;
    }

    static void Main()
    {
        var a = Counter();
        var b = Counter();
        a();
        Console.WriteLine($"{a()} {b()}");
        int seen = 1;
        Action twice = () => seen *= 2;
        seen = 5;
        twice();
        Console.WriteLine(seen);
    }
}
