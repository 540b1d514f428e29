using System;

static class Program
{
    static int Sum(params int[] values)
    {
        int sum = 0;
        foreach (var v in values)
            sum += v;
        return sum * 10 + values.Length;
    }

    static string Pick(int a, int b) => "two";
    static string Pick(params float[] all) => "many";
    static void Main()
    {
        Console.WriteLine($"{Sum()} {Sum(1)} {Sum(1, 2, 3)} {Sum(new[] { 4, 5 })}");
        Console.WriteLine($"{Pick(1, 2)} {Pick(1, 2, 3)}");
    }
}
