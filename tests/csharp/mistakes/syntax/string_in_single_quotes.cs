using System;

static class Program
{
    static void Main()
    {
        Console.WriteLine('hello'); // error CS1012
    }
}
