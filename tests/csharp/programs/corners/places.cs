using System;

struct Counter
{
    public int Count;
    public (int Left, int Right) Pair;
    public int Doubled { get => Count * 2; set => Count = value / 2; }
    public int Auto { get; init; }
    public int this[int a, int b] { get => Count + a - b; set => Count = value + a - b; }
    public void Bump() => Count++;
}

class Holder
{
    public Counter Inside;
    public static Counter Shared;
    public virtual Counter Copy { get; set; }
}

static class Extensions
{
    public static void Reset(this ref Counter counter) => counter.Count = 0;
    public static int Next(this in Counter counter) => counter.Count + 1;
    public static string Loud(this string text) => text + "!";
}

class Program
{
    static Holder holder = new Holder();

    static int Meddle()
    {
        holder.Inside.Pair.Right = 5;
        return 7;
    }

    static void Swap(ref int a, ref int b) => (a, b) = (b, a);

    static void Main()
    {
        holder.Inside.Pair.Left = Meddle();
        Swap(ref holder.Inside.Pair.Left, ref holder.Inside.Pair.Right);
        Holder.Shared.Doubled += 6;
        Holder.Shared[b: 1, a: 4]++;
        holder.Copy = Holder.Shared;
        holder.Copy.Bump();
        Console.WriteLine($"{holder.Inside.Pair} {Holder.Shared.Count} {holder.Copy.Count} {new Counter { Auto = 3 }.Auto}");
        var counters = new Counter[2];
        int i = 0;
        counters[i].Count = i = 1;
        counters[^1].Bump();
        counters[1L].Doubled++;
        counters[0].Reset();
        (i > 0 ? ref counters[0] : ref counters[1]).Count += 4;
        Func<string> loud = "hey".Loud;
        Console.WriteLine($"{counters[0].Next()} {counters[1].Count} {loud()}");
    }
}
