using System;

class Program
{
    static void Main()
    {
        Console.WriteLine($"{1.CompareTo((object)2)} {1.CompareTo(null)}");
        try { 1.CompareTo("one"); }
        catch (ArgumentException error) { Console.WriteLine(error.Message); }
    }
}
