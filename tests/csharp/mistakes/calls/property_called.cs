using System;

static class Program
{
    static void Main()
    {
        var list = new int[1];
        Console.WriteLine(list.Length()); // error CS1955
    }
}
