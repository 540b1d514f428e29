using System;

static class Program
{
    static void Main()
    {
        string text = "  Hello, World  ".Trim();
        Console.WriteLine($"{text.Length} {text[1]} {text.ToUpper()} {text.ToLower()}");
        Console.WriteLine($"{text.Substring(7)} {text.Substring(0, 4)} {text.IndexOf('o')} {text.IndexOf("z")}");
        Console.WriteLine($"{text.Contains("lo,")} {text.StartsWith("He")} {text.EndsWith("x")} {text.Replace("l", "L")}");
        Console.WriteLine(string.Join("|", "a,b,,c".Split(',')));
        Console.WriteLine("7".PadLeft(3, '0') + "x".PadRight(3) + new string ('-', 3));
    }
}
