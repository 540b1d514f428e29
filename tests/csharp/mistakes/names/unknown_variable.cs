using System;

static class Program
{
    static void Main()
    {
        int speed = 1;
        Console.WriteLine(sped); // error CS0103
    }
}
