using System;

static class Program
{
    static void Main()
    {
        for (int i = 0; i < 3; i++)
        {
        }

        Console.WriteLine(i); // error CS0103
    }
}
