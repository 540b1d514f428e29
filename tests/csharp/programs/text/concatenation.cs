using System;

enum Mode
{
    Idle
}

static class Program
{
    static void Main()
    {
        int one = 1, two = 2;
        string none = null;
        Console.WriteLine("a" + one + two);
        Console.WriteLine(one + two + "a");
        Console.WriteLine("is " + true + " " + Mode.Idle + " " + 2.5f + none + 'c');
        string text = "x";
        text += 1;
        text += 0.1;
        Console.WriteLine(text);
    }
}
