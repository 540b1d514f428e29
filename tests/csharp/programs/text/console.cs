using System;

static class Program
{
    static void Main()
    {
        Console.Write("a");
        Console.Write(1);
        Console.Write('c');
        Console.WriteLine();
        Console.WriteLine(true);
        Console.WriteLine(2.50f);
        Console.WriteLine(3000000000);
        Console.WriteLine((object)null);
        Console.WriteLine('x');
    }
}
