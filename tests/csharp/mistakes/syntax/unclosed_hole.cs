using System;

static class Program
{
    static void Main()
    {
        int a = 1;
        Console.WriteLine($"a is {a"); // error CS1073 CS1010
        Console.WriteLine("next");
    } // error CS1039 CS1026 CS1002
} // error CS1513
