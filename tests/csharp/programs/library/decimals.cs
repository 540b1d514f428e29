using System;

class Program
{
    const decimal Rate = 0.1m * 2;

    static void Main()
    {
        decimal price = 19.99m, total = 0;
        for (int i = 0; i < 3; i++)
            total += price;
        total++;
        Console.WriteLine($"{total} {total * Rate} {1m / 3} {-total} {7.5m % 2} {total:F1} {total > 60} {0.1m + 0.2m == 0.3m}");
        Console.WriteLine($"{(int)total} {(float)total} {(decimal)0.1f} {(decimal)2.5} {Math.Round(2.345m, 2)} {Math.Abs(-1.50m)} {default(decimal)}");
        try { Console.WriteLine(total / (total - total)); } catch (DivideByZeroException e) { Console.WriteLine(e.Message); }
    }
}
