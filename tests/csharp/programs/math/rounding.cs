using System;

static class Program
{
    static void Main()
    {
        Console.WriteLine($"{Math.Round(2.5)} {Math.Round(3.5)} {Math.Round(-2.5)} {Math.Round(1.2345, 2)}");
        Console.WriteLine($"{Math.Floor(-2.5)} {Math.Ceiling(-2.5)} {Math.Truncate(-2.5)} {Math.Ceiling(-0.5)}");
        Console.WriteLine($"{MathF.Round(0.5f)} {MathF.Floor(7.9f) / 2}");
    }
}
