using System;

static class Program
{
    static void Main()
    {
        Console.WriteLine(Math.Abs(-1); // error CS1026
        Console.WriteLine(2);
    }
}
