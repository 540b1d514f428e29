using System;
static class Program
{
    static void Main()
    {
        Find(out var found, out int count); // error CS0103
        Console.WriteLine(found + count);
        int sign = -missing; // error CS0103
        bool both = absent && true; // error CS0103
        var text = gone ?? "none"; // error CS0103
        bool isNumber = lost is int number && number > 0; // error CS0103
        var made = new Widget { Size = 1 }; // error CS0246
        foreach (var each in nowhere) Console.WriteLine(each); // error CS0103
    }
}
