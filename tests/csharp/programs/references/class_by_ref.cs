using System;

class Box
{
    public int Value;
}

static class Program
{
    static void Replace(Box box)
    {
        box.Value = 1;
        box = new Box
        {
            Value = 2
        };
    }

    static void Replace(ref Box box)
    {
        box = new Box
        {
            Value = 3
        };
    }

    static void Main()
    {
        var box = new Box();
        Replace(box);
        Console.WriteLine(box.Value);
        Replace(ref box);
        Console.WriteLine(box.Value);
    }
}
