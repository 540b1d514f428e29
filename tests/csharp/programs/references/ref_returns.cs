using System;

struct S
{
    public int X;
}

static class Program
{
    static S[] items = new S[2];
    static ref S At(int i) => ref items[i];
    static void Main()
    {
        ref var r = ref At(0);
        r.X = 7;
        var c = At(0);
        c.X = 8;
        Console.WriteLine(items[0].X);
        At(1).X += 3;
        At(0) = At(1);
        Console.WriteLine($"{r.X} {items[1].X}");
    }
}
