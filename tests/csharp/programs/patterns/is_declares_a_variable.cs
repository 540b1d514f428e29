using System;

static class Program
{
    static int Length(object value)
    {
        if (value is not string text)
            return -1;
        return text.Length;
    }

    static void Main()
    {
        Console.WriteLine($"{Length("four")} {Length(4)} {Length(null)}");
        int? maybe = 3;
        if (maybe is int n)
            Console.WriteLine(n + 1);
    }
}
