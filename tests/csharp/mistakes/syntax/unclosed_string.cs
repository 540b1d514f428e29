using System;

static class Program
{
    static void Main()
    {
        Console.WriteLine("hello); // error CS1010 CS1003
        Console.WriteLine("next"); // error CS1026
    }
}
