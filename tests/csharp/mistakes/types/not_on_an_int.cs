using System;

static class Program
{
    static void Main()
    {
        int lives = 3;
        Console.WriteLine(!lives); // error CS0023
    }
}
