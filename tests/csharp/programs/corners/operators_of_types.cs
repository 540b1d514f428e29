using System;

struct Fuzzy
{
    public float Value;
    public static implicit operator Fuzzy(float value) => new Fuzzy { Value = value };
    public static explicit operator int(Fuzzy fuzzy) => (int)fuzzy.Value;
    public static bool operator true(Fuzzy fuzzy) => fuzzy.Value >= 1;
    public static bool operator false(Fuzzy fuzzy) => fuzzy.Value <= 0;
    public static Fuzzy operator &(Fuzzy a, Fuzzy b) => a.Value * b.Value;
    public static Fuzzy operator |(Fuzzy a, Fuzzy b) => Math.Max(a.Value, b.Value);
}

struct Label
{
    public string Text;
    public static implicit operator Label(string text) => new Label { Text = text ?? "none" };
}

class Program
{
    static Fuzzy Noisy(float value)
    {
        Console.Write($"({value})");
        return value;
    }

    static void Main()
    {
        Console.WriteLine((Noisy(0) && Noisy(1)).Value + (Noisy(0.5f) && Noisy(0.5f)).Value + (Noisy(1) || Noisy(2)).Value);
        Console.WriteLine(Noisy(1) ? "true" : "false");
        Label label = null;
        Console.WriteLine($"{(byte)(Fuzzy)2.5} {(long)Noisy(3)} {label.Text} {+label.Text.Length} {sizeof(long)} {nameof(label.Text)} {nameof(Fuzzy.Value)}");
        int big = int.MaxValue, least = int.MinValue;
        try { Console.WriteLine(checked(-least)); } catch (OverflowException) { Console.WriteLine("negated"); }
        try { Console.WriteLine(checked((uint)big * 3u)); } catch (OverflowException) { Console.WriteLine("multiplied"); }
        Console.WriteLine(checked(big - 1) + unchecked((int)3000000000) + unchecked((byte)-1.0 * 0) + -9223372036854775808 % 10);
    }
}
