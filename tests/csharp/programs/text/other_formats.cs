using System;

static class Program
{
    static void Main()
    {
        double d = 1234567.891;
        Console.WriteLine($"{d:N2} {1234567:N0} {d:E2} {0.256:P1} {d:G4}");
        Console.WriteLine($"{2.5f:0.00} {2.5f:0.##} {7:000} {0.5:#.#} {d:#,##0.0}");
        Console.WriteLine($"{3.14159f.ToString("F3")} {42.ToString("D4")} {42.ToString()}");
    }
}
