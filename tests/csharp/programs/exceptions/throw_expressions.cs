using System;

static class Program
{
    static string Need(string text) => text ?? throw new ArgumentException("missing");
    static int Positive(int n) => n > 0 ? n : throw new InvalidOperationException("not positive");
    static void Main()
    {
        try
        {
            Console.WriteLine($"{Need("a")} {Positive(2)}");
            Need(null);
        }
        catch (Exception e)
        {
            Console.WriteLine(e.Message);
        }

        try
        {
            Positive(0);
        }
        catch (Exception e)
        {
            Console.WriteLine(e.Message);
        }
    }
}
