using System;
using Unity.Burst;

struct Body
{
    public float Speed;
    public int Hits;
}

[BurstCompile]
static class Program
{
    static void Add(ref float to, float amount)
    {
        to += amount;
    }

    static void Hit(ref Body body)
    {
        Add(ref body.Speed, 1.5f);
        body.Hits++;
    }

    static void Make(out Body body)
    {
        body = default;
        Hit(ref body);
    }

    [BurstCompile]
    static void Main()
    {
        Make(out var body);
        Hit(ref body);
        Console.WriteLine($"{body.Speed} {body.Hits}");
    }
}
