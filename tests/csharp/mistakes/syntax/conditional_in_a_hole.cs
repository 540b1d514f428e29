using System;

static class Program
{
    static void Main()
    {
        int a = 1;
        Console.WriteLine($"{a > 0 ? 1 : 2}"); // error CS8361
    }
}
