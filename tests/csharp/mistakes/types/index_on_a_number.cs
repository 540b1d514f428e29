using System;

static class Program
{
    static void Main()
    {
        int count = 3;
        Console.WriteLine(count[0]); // error CS0021
    }
}
