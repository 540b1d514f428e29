using System;

static class Program
{
    static void Main()
    {
        int last;
        foreach (var n in new[]
        {
            1
        }

        )
            last = n;
        Console.WriteLine(last); // error CS0165
    }
}
