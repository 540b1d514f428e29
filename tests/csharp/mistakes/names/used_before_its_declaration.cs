using System;

static class Program
{
    static void Main()
    {
        Console.WriteLine(speed); // error CS0841
        int speed = 1;
    }
}
