using System;
using System.Collections.Generic;

class ByLength : IComparer<string>
{
    public int Compare(string x, string y) => x.Length - y.Length;
}

class Program
{
    static void Show<T>(IEnumerable<T> items) => Console.WriteLine(string.Join(" ", items));

    static void Main()
    {
        int[] numbers = { 5, 3, 8, 1, 3 };
        Show(numbers[1..^1]);
        Show(Array.FindAll(numbers, n => n > 3));
        Show(Array.ConvertAll(numbers, n => n / 2f));
        Console.WriteLine($"{Array.LastIndexOf(numbers, 3)} {Array.FindLast(numbers, n => n > 4)} {Array.TrueForAll(numbers, n => n > 0)}");
        var copy = (int[])numbers.Clone();
        Array.Sort(copy);
        Console.WriteLine($"{Array.BinarySearch(copy, 5)} {Array.BinarySearch(copy, 4)} {numbers[^1]} {Array.Empty<int>().Length}");
        Array.Clear(copy, 1, 2);
        new[] { 7 }.CopyTo(copy, 4);
        Array.ForEach(copy, Console.Write);
        Array.Fill(copy, 2);
        Show(copy);
        var words = "ccc a bb".Split(' ');
        Array.Sort(words, new ByLength());
        Show(words[..2]);
        var grid = new float[2, 3];
        Console.WriteLine($"{grid.Rank} {grid.GetUpperBound(1)} {grid.GetLowerBound(0)} {grid.LongLength} {grid} {numbers.GetType().Name}");
        IList<int> list = numbers;
        list[0] = 9;
        IReadOnlyList<int> view = numbers;
        Console.WriteLine($"{list.Count} {list[0]} {view[2]} {view.Count} {list.Contains(8)} {(object)words is string[]} {(object)numbers is float[]}");
        System.Collections.IEnumerable untyped = numbers;
        foreach (object each in untyped)
            Console.Write(each);
        var walker = untyped.GetEnumerator();
        Console.WriteLine($" {walker.MoveNext()} {walker.Current}");
        int negative = -1;
        try { Array.Copy(numbers, copy, 9); } catch (ArgumentException) { Console.WriteLine("short"); }
        try { _ = new int[negative]; } catch (OverflowException) { Console.WriteLine("negative"); }
        try { grid[0, 3] = 1; } catch (IndexOutOfRangeException) { Console.WriteLine("column"); }
    }
}
