using System;

static class Program
{
    static void Main()
    {
        float two = 2;
        Console.WriteLine($"{Math.Sqrt(two)} {MathF.Sqrt(two)} {Math.Sqrt(-1)}");
        Console.WriteLine($"{Math.Pow(2, 10)} {Math.Pow(4, -0.5)} {Math.Log(0)}");
        Console.WriteLine($"{Math.PI} {MathF.PI}");
        Console.WriteLine($"{Math.Sin(1):F6} {Math.Cos(1):F6} {Math.Atan2(1, -1):F6} {Math.Exp(1):F6} {Math.Log(10):F6}");
    }
}
