using System;

struct Score : IComparable<Score>
{
    public int Points;
    public int CompareTo(Score other) => Points.CompareTo(other.Points);
}

static class Program
{
    static T Max<T>(T a, T b)
        where T : IComparable<T> => a.CompareTo(b) >= 0 ? a : b;
    static void Main()
    {
        Console.WriteLine($"{Max(3, 9)} {Max(2.5f, -1)} {Max(new Score { Points = 4 }, new Score { Points = 2 }).Points}");
    }
}
