using System;

static class Program
{
    static void Main()
    {
        string name = "orc";
        Console.WriteLine($"[{name, 6}] [{name, -6}] [{name, 2}]");
        Console.WriteLine($"[{3.14159f, 8:F2}] [{42, -5:X}] [{true, 5}]");
        Console.WriteLine(string.Format("{1} {0,4} {2:F1} {{}}", 1, "b", 2.25));
        Console.WriteLine("{0} and {1}", 1, 2f);
    }
}
