using System;

class Program
{
    static void Main()
    {
        Console.WriteLine($"{Math.Log(0)} {Math.Log(-1)} {Math.Exp(1000)} {Math.Asin(2)} {Math.Sqrt(-1)} {Math.Pow(0, -1)} {Math.Pow(-8, 0.5)}");
        Console.WriteLine($"{Math.Log(8, 2)} {Math.Log10(1000)} {Math.Min(double.NaN, 1)} {Math.Max(1f, float.NaN)} {Math.Abs(-0.0)}");
        Console.WriteLine($"{Math.Round(2.5, MidpointRounding.AwayFromZero)} {Math.Round(-2.5, MidpointRounding.AwayFromZero)}");
        Console.WriteLine($"{Math.Round(1.2345, 2)} {MathF.Round(0.125f, 2)} {Math.Round(1e20, 2)} {Math.Sign(-3L)} {Math.Clamp(7u, 1u, 5u)}");
        int smallest = int.MinValue;
        try { Math.Abs(smallest); } catch (OverflowException e) { Console.WriteLine(e.Message); }
        try { Math.Clamp(1, 3, 2); } catch (ArgumentException) { Console.WriteLine("bounds"); }
        try { Math.Sign(float.NaN); } catch (ArithmeticException) { Console.WriteLine("sign"); }
        var random = new Random(42);
        Console.WriteLine($"{random.Next()} {random.Next(100)} {random.Next(-5, 5)} {random.NextDouble()}");
        for (int i = 0; i < 200; i++)
            random.Next();
        Console.WriteLine($"{random.Next(1000)} {new Random(-7).Next()} {new Random().Next(1)}");
        try { random.Next(2, 1); } catch (ArgumentOutOfRangeException) { Console.WriteLine("range"); }
    }
}
