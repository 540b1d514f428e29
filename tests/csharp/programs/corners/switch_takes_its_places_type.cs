using System;

class Program
{
    static string Take(byte value) => "byte " + value;
    static string Either(byte value) => "byte";
    static string Either(int value) => "int";
    static byte Next(int around, bool alive) => (alive, around) switch { (true, 2 or 3) => 1, (false, 3) => 1, _ => 0 };

    static void Main()
    {
        int n = 2;
        byte small = n switch { 1 => 1, 2 => 200, _ => 0 };
        sbyte signed = n switch { 2 => -1, _ => 0 };
        uint wide = n switch { 1 => small, _ => 7 };
        short? maybe = n switch { 2 => 5, _ => 6 };
        small += n switch { 2 => 100, _ => 0 };
        Console.WriteLine($"{small} {signed} {wide} {maybe} {Next(3, false)} {Next(2, false)}");
        Console.WriteLine(Take(n switch { 2 => 9, _ => 0 }));
        Console.WriteLine(Either(n switch { 2 => 9, _ => 0 }));
    }
}
