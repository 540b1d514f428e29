using System;

static class Program
{
    static void Main()
    {
        string a = "ab", b = "a";
        b += "b";
        string none = null;
        Console.WriteLine($"{a == b} {a != b} {a.Equals(b)} {none == a}");
        Console.WriteLine($"{string.IsNullOrEmpty(none)} {string.IsNullOrEmpty(string.Empty)} {string.IsNullOrEmpty(a)}");
    }
}
