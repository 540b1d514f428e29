using System;

namespace Game
{
    struct Point
    {
        public int X;
        public float Y;
    }

    struct Named
    {
        public int Id;
        public override string ToString() => $"#{Id}";
    }
}

static class Program
{
    static void Main()
    {
        var a = new Game.Point
        {
            X = 1
        };
        var b = a;
        Console.WriteLine(a.Equals(b));
        b.Y = 1;
        Console.WriteLine(a.Equals(b));
        Console.WriteLine(a);
        Console.WriteLine(new Game.Named { Id = 4 });
        Console.WriteLine("id " + new Game.Named());
    }
}
