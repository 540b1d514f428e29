using System;
using Unity.Burst;

struct Pair<TFirst, TSecond>
{
    public TFirst First;
    public TSecond Second;
    public Pair<TSecond, TFirst> Flip() => new Pair<TSecond, TFirst>
    {
        First = Second,
        Second = First
    };
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var pair = new Pair<int, Pair<bool, float>>
        {
            First = 1
        };
        pair.Second.Second = 2.5f;
        var flipped = pair.Flip();
        Console.WriteLine($"{flipped.First.First} {flipped.First.Second} {flipped.Second}");
    }
}
