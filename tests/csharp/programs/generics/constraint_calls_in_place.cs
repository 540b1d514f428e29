using System;
using Unity.Burst;

interface IStep
{
    void Step();
    int Count { get; }
}

struct ByTwo : IStep
{
    int n;
    public void Step() => n += 2;
    public int Count => n;
}

[BurstCompile]
static class Program
{
    static void InPlace<T>(ref T item)
        where T : struct, IStep
    {
        item.Step();
    }

    static int OnCopy<T>(T item)
        where T : unmanaged, IStep
    {
        item.Step();
        return item.Count;
    }

    [BurstCompile]
    static void Main()
    {
        var item = new ByTwo();
        InPlace(ref item);
        Console.WriteLine($"{OnCopy(item)} {item.Count}");
    }
}
