using System;

struct Cell : IEquatable<Cell>
{
    public int X, Y;
    public bool Equals(Cell other) => X == other.X && Y == other.Y;
    public override bool Equals(object other) => other is Cell cell && Equals(cell);
    public override int GetHashCode() => X * 397 ^ Y;
    public static bool operator ==(Cell a, Cell b) => a.Equals(b);
    public static bool operator !=(Cell a, Cell b) => !(a == b);
}

static class Program
{
    static void Main()
    {
        var a = new Cell
        {
            X = 1,
            Y = 2
        };
        var b = a;
        Console.WriteLine($"{a == b} {a != b} {a.Equals((object)b)} {a.Equals("a")}");
        Console.WriteLine(a.GetHashCode());
    }
}
