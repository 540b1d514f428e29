using System;

class Box
{
    public int Value;
    public static int Shared;
}

static class Program
{
    static void Bump(ref int n) => n++;
    static void Main()
    {
        var box = new Box();
        var array = new int[2];
        Bump(ref box.Value);
        Bump(ref Box.Shared);
        Bump(ref array[1]);
        ref int kept = ref box.Value;
        var old = box;
        box = new Box();
        kept = 9;
        Console.WriteLine($"{old.Value} {box.Value} {Box.Shared} {array[1]}");
    }
}
