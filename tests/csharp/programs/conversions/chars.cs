using System;

static class Program
{
    static void Main()
    {
        char c = 'a';
        Console.WriteLine(c + 1);
        Console.WriteLine((char)(c + 1));
        c++;
        c += (char)2;
        Console.WriteLine(c);
        Console.WriteLine($"{(int)'A'} {'7' - '0'} {c > 'b'}");
        Console.WriteLine($"{char.IsDigit('7')} {char.IsLetter('7')} {char.ToUpper(c)}");
        Console.WriteLine("x" + c + 1);
    }
}
