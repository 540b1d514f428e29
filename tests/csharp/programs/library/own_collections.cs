using System;
using System.Collections;
using System.Collections.Generic;

struct Countdown : IEnumerable<int>
{
    public int From;

    public struct Walker : IEnumerator<int>
    {
        public int Current { get; set; }
        object IEnumerator.Current => Current;
        public bool MoveNext() => --Current > 0;
        public void Reset() { }
        public void Dispose() => Console.WriteLine("done");
    }

    public Walker GetEnumerator() => new Walker { Current = From + 1 };
    IEnumerator<int> IEnumerable<int>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

class Squares : IEnumerable<int>
{
    public IEnumerator<int> GetEnumerator()
    {
        try
        {
            for (int i = 1; ; i++)
                yield return i * i;
        }
        finally { Console.WriteLine("closed"); }
    }

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
}

class Program
{
    static IEnumerable<T> Nothing<T>() { yield break; }

    static IEnumerator Steps()
    {
        yield return 1;
        yield return null;
    }

    static int SumBelow<T>(T items, int limit) where T : IEnumerable<int>
    {
        int sum = 0;
        foreach (int each in items)
        {
            if (each > limit)
                break;
            sum += each;
        }
        return sum;
    }

    static void Main()
    {
        foreach (var each in new Countdown { From = 3 })
            Console.Write(each);
        Console.WriteLine(string.Join("+", new Countdown { From = 2 }));
        Console.WriteLine(SumBelow(new Squares(), 10));
        Console.WriteLine(SumBelow(new Countdown { From = 4 }, 9));
        Console.WriteLine(new List<string>(Nothing<string>()).Count);
        for (var steps = Steps(); steps.MoveNext();)
            Console.WriteLine(steps.Current ?? "wait");
    }
}
