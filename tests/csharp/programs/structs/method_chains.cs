using System;
using Unity.Burst;

struct Builder
{
    public int Sum;
    public Builder Add(int n)
    {
        Sum += n;
        return this;
    }

    public readonly int Twice() => Sum * 2;
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var b = new Builder();
        var c = b.Add(1).Add(10).Add(100);
        Console.WriteLine($"{b.Sum} {c.Sum} {c.Twice()}");
    }
}
