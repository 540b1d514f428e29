using System;

static class Count<T>
{
    public static int Value;
}

static class Program
{
    static void Main()
    {
        Count<int>.Value += 2;
        Count<float>.Value++;
        Console.WriteLine($"{Count<int>.Value} {Count<float>.Value} {Count<string>.Value}");
    }
}
