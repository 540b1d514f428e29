using System;

static class Program
{
    static void Main()
    {
        int a = 2.5f; // error CS0266
        Console.WriteLine(missing); // error CS0103
        string text = a; // error CS0029
    }
}
