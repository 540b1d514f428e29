using System;

static class Program
{
    static void Main()
    {
        var result = Console.WriteLine(); // error CS0815
    }
}
