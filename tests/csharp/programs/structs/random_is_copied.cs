using System;
using Unity.Burst;

struct Dice
{
    public uint State;
    public int Roll()
    {
        State ^= State << 13;
        State ^= State >> 17;
        State ^= State << 5;
        return (int)(State % 6) + 1;
    }
}

[BurstCompile]
static class Program
{
    static int ByValue(Dice dice) => dice.Roll();
    static int ByReference(ref Dice dice) => dice.Roll();
    [BurstCompile]
    static void Main()
    {
        var dice = new Dice
        {
            State = 1234
        };
        Console.WriteLine($"{ByValue(dice)} {ByValue(dice)}");
        Console.WriteLine($"{ByReference(ref dice)} {ByReference(ref dice)} {ByReference(ref dice)}");
    }
}
