using System;

static class Program
{
    static void Main()
    {
        int n = 3;
        Console.WriteLine("tab\there \"quoted\" back\\slash \u0041\x42 é");
        Console.WriteLine(@"C:\new ""folder""
second line");
        Console.WriteLine($"{{{n}}} {(n > 2 ? "big" : "small")} {$"{n + 1}"}");
        Console.WriteLine($@"{n}\n""{n}""");
        Console.WriteLine('\'' + "" + '"' + (int)'\0' + (int)'\n');
    }
}
