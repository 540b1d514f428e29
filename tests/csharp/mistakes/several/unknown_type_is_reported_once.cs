using System;

static class Program
{
    static void Main()
    {
        Sped speed = default; // error CS0246
        speed.Value = 1;
        Console.WriteLine(speed + 1);
    }
}
