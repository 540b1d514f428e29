using System;

class Program
{
    static void Main()
    {
        int? two = 2, none = null;
        bool? yes = true, no = false, maybe = null;
        long? wide = two;
        Console.WriteLine($"[{-two}] [{-none}] [{two * 1.5f}] [{two + none}] {two > none} {none == none} {two != 2} {wide} {(byte?)wide} {(float)two}");
        Console.WriteLine($"[{no & maybe}] [{yes & maybe}] [{yes | maybe}] [{!maybe}] {null == null} {5 == null} {two == default} {null ?? "text"}");
        none++;
        two++;
        byte? small = 200;
        small += 100;
        Console.WriteLine($"[{none}] {two} {small} {none ??= 4} {none ??= 5} {two ?? 0.5} {(object)two as int?} {two is > 2 and int}");
        (int, long)? pair = (1, 2);
        (float, double) widened = pair.Value;
        var narrowed = ((byte, int))widened;
        Console.WriteLine($"{pair?.Item2} {widened} {narrowed} {(1, (2, "a")) == (1L, (2, "a"))} {narrowed != (1, 2)}");
    }
}
