using System;

static class Program
{
    static void Main()
    {
        Console.WriteLine("a") // error CS1002
        Console.WriteLine("b");
    }
}
