using System;

static class Program
{
    static void Main()
    {
        int a = 1;
        Console.WriteLine($"a is {a}); // error CS1039 CS1003
        Console.WriteLine("next"); // error CS1026
    }
}
