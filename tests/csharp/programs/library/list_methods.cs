using System;
using System.Collections.Generic;

struct Score : IComparable<Score>
{
    public int Points;
    public int CompareTo(Score other) => other.Points - Points;
    public override string ToString() => $"{Points} points";
}

struct Rank : IComparable
{
    public int Place;
    public int CompareTo(object other) => Place - ((Rank)other).Place;
}

class Party : List<string>
{
    public string Leader => this[0];
}

class Program
{
    static void Show<T>(IEnumerable<T> items) => Console.WriteLine(string.Join(" ", items));

    static void Main()
    {
        var numbers = new List<int>(new[] { 4, 1, 3 }) { Capacity = 8 };
        numbers.InsertRange(1, numbers);
        Show(numbers.GetRange(1, 3));
        numbers.RemoveRange(0, 2);
        Show(numbers.FindAll(n => n > 1).ConvertAll(n => $"<{n}>"));
        Console.WriteLine($"{numbers.IndexOf(1, 1)} {numbers.Remove(9)} {numbers[^1]} {numbers} {numbers.GetType().Name} {numbers is IList<int>}");
        ICollection<int> collection = numbers;
        collection.Add(6);
        var target = new int[6];
        numbers.CopyTo(target, 1);
        Show(target);
        using (var walker = numbers.GetEnumerator())
            while (walker.MoveNext())
                Console.Write(walker.Current);
        var scores = new List<Score> { new Score { Points = 1 }, new Score { Points = 7 } };
        scores.Sort();
        Show(scores);
        var ranks = new List<Rank> { new Rank { Place = 2 }, new Rank { Place = 1 } };
        ranks.Sort();
        var pairs = new List<(int, string)> { (2, "a"), (1, "z"), (1, "b") };
        pairs.Sort();
        Show(pairs);
        var mixed = new List<int?> { 3, null, 1 };
        mixed.Sort();
        Show(mixed);
        var boxes = new List<object> { 3, 1 };
        boxes.Sort();
        Console.WriteLine($"{ranks[0].Place} {boxes[0]} {new Party { "Ada", "Bo" }.Leader} {Comparer<int>.Default.Compare(1, 2)}");
        Console.WriteLine($"{EqualityComparer<string>.Default.Equals("a", "a")} {EqualityComparer<int>.Default.GetHashCode(4)}");
        try { new List<Program> { new Program(), new Program() }.Sort(); } catch (InvalidOperationException) { Console.WriteLine("no order"); }
        try { numbers.Insert(9, 0); } catch (ArgumentOutOfRangeException e) { Console.WriteLine(e.ParamName); }

        var stack = new Stack<char>("abc");
        var queue = new Queue<int>();
        Show(stack.ToArray());
        Console.WriteLine($"{stack.TryPop(out var top)} {top} {stack.TryPeek(out top)} {top} {queue.TryDequeue(out var next)} {next}");
        try { queue.Peek(); } catch (InvalidOperationException e) { Console.WriteLine(e.Message); }
    }
}
