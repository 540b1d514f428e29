using System;

class Program
{
    static void Main()
    {
        Console.WriteLine($"{int.MinValue / -1L} {int.MinValue % -1L} {(long)int.MinValue / -1} {-7L / 2} {-7L % 2}");
        Console.WriteLine('a'.GetHashCode());
    }
}
