using System;

static class Program
{
    static void Main()
    {
        int a = 1 // error CS1002
        Console.WriteLine(a; // error CS1026
        a++;
        int b = ; // error CS1525
    }
}
