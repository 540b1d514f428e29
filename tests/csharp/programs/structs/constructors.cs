using System;
using Unity.Burst;

struct Range
{
    public int Low, High;
    public Range(int low, int high)
    {
        Low = low;
        High = high;
    }

    public Range(int high) : this(0, high)
    {
        High++;
    }

    public Range(bool wide) : this()
    {
        if (wide)
            High = 100;
    }
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var a = new Range(2, 5);
        Range b = new(7);
        var c = new Range(true)
        {
            Low = 1
        };
        Console.WriteLine($"{a.Low} {a.High} {b.Low} {b.High} {c.Low} {c.High} {new Range().High}");
    }
}
