using System;

static class Program
{
    static void Main()
    {
        var list = new int[] { 1, 2 } // error CS1002
        Console.WriteLine(list[0]);
    }
}
