using System;

[Flags]
enum Layers
{
    None = 0,
    Ground = 1,
    Water = 1 << 1,
    Air = 1 << 2,
    Wet = Ground | Water
}

static class Program
{
    static void Main()
    {
        var mask = Layers.Ground | Layers.Air;
        Console.WriteLine(mask);
        Console.WriteLine($"{(mask & Layers.Water) != 0} {mask.HasFlag(Layers.Air)}");
        mask &= ~Layers.Air;
        mask |= Layers.Water;
        Console.WriteLine(mask);
        mask ^= mask;
        Console.WriteLine(mask);
    }
}
