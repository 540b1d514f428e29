using System;

static class Program
{
    static void Main()
    {
        Console.WriteLine(Math.Max(1 2)); // error CS1003
    }
}
