using System;

static class Program
{
    static void Main()
    {
        Console.WriteLine(int.Parse("-42") + 1);
        Console.WriteLine(float.Parse("2.5") * 2);
        Console.WriteLine($"{int.TryParse("12x", out int n)} {n}");
        try
        {
            int.Parse("many");
        }
        catch (FormatException)
        {
            Console.WriteLine("format");
        }
    }
}
