using System;

struct Point
{
    public int X;
}

static class Program
{
    static T Zero<T>() => default;
    static string NameOf<T>(T value) => typeof(T).Name;
    static void Main()
    {
        Console.WriteLine($"{Zero<int>()} {Zero<bool>()} {Zero<string>() == null} {Zero<Point>().X}");
        Console.WriteLine($"{NameOf(1f)} {NameOf(new Point())} {typeof(int) == typeof(uint)}");
    }
}
