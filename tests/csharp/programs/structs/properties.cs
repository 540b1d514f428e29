using System;
using Unity.Burst;

struct Health
{
    float value;
    public float Max { get; set; }
    public float Value { get => value; set => this.value = value > Max ? Max : value; }
    public bool IsFull => Value == Max;
    public static Health Default => new Health
    {
        Max = 10,
        Value = 4
    };
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var health = Health.Default;
        health.Value += 3;
        Console.WriteLine($"{health.Value} {health.IsFull}");
        health.Value *= 5;
        health.Max++;
        Console.WriteLine($"{health.Value} {health.Max}");
    }
}
