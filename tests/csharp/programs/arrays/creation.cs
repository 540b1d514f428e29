using System;

static class Program
{
    static void Main()
    {
        var zeros = new float[2];
        int[] given =
        {
            3,
            1,
            2
        };
        var widened = new[]
        {
            1,
            2.5f
        };
        var names = new string[1];
        Console.WriteLine($"{zeros[1]} {given.Length} {widened[0] / 2} {names[0] == null}");
        var alias = given;
        alias[0] = 9;
        Console.WriteLine($"{given[0]} {alias == given} {new int[0] == new int[0]}");
    }
}
