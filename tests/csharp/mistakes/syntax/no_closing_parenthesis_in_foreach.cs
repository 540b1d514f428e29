using System;

static class Program
{
    static void Main()
    {
        foreach (var c in "abc".ToUpper() // error CS1026
        {
            Console.WriteLine(c);
        }
    }
}
