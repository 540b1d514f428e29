using System;

static class Program
{
    static void Main()
    {
        Console.WriteLine(1)); // error CS1002 CS1513
    }
}
