using System;

[Flags] enum Sides : byte { None = 0, Left = 1, Right = 2, Both = Left | Right, Up = 8 }
enum Mode : long { Idle = -1, Walk, Run = 5, Fly }

class Program
{
    static void Main()
    {
        Console.WriteLine($"{Sides.Left | Sides.Up} {(Sides)11} {(Sides)4} {(Sides)0} {Sides.Up:D} {Sides.Up:X} {~Sides.Left & Sides.Both}");
        foreach (Mode mode in Enum.GetValues(typeof(Mode)))
            Console.Write($"{mode}={(long)mode} ");
        Console.WriteLine(string.Join(",", Enum.GetNames(typeof(Sides))));
        Console.WriteLine($"{Enum.Parse<Mode>("run", true)} {(Sides)Enum.Parse(typeof(Sides), "Left, Up")} {Enum.Parse<Mode>("6")}");
        Console.WriteLine($"{Enum.TryParse("Swim", out Mode parsed)} {parsed} {Enum.TryParse("Fly", out parsed)} {parsed}");
        Console.WriteLine($"{Enum.IsDefined(typeof(Mode), 5L)} {Enum.IsDefined(typeof(Mode), "Hop")} {Enum.GetName(typeof(Mode), 0L)}");
        Console.WriteLine($"{Mode.Run.CompareTo(Mode.Walk)} {Mode.Run.Equals(Mode.Run)} {Mode.Fly - Mode.Run} {Mode.Run + 1} {typeof(Mode).IsEnum}");
        var modes = new[] { Mode.Fly, Mode.Idle };
        Array.Sort(modes);
        Console.WriteLine(modes[0]);
        try { Enum.GetNames(typeof(int)); } catch (ArgumentException) { Console.WriteLine("not an enum"); }
    }
}
