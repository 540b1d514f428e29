using System;
using System.Collections.Generic;

static class Program
{
    static void Main()
    {
        Console.WriteLine(new List<int>().Length); // error CS1061
    }
}
