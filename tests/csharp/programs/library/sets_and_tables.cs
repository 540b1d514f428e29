using System;
using System.Collections.Generic;

struct Cell { public int X, Y; }

class Name : IEquatable<Name>
{
    public string Text;
    public bool Equals(Name other) => Text == other.Text;
    public override int GetHashCode() => HashCode.Combine(Text, 1);
}

class IgnoringCase : IEqualityComparer<string>
{
    public bool Equals(string x, string y) => x.ToLower() == y.ToLower();
    public int GetHashCode(string text) => text.ToLower().GetHashCode();
}

class Program
{
    static void Show<T>(IEnumerable<T> items) => Console.WriteLine(string.Join(" ", items));

    static void Main()
    {
        var ages = new Dictionary<string, int>(new IgnoringCase()) { ["a"] = 1, ["b"] = 2, ["c"] = 3, ["A"] = 4 };
        ages.Remove("A");
        ages.Remove("B", out var removed);
        ages["d"] = removed;
        ages["e"] = 5;
        Show(ages);
        Show(new Dictionary<string, int>(ages).Keys);
        Console.WriteLine($"{ages.TryAdd("E", 0)} {ages.ContainsValue(5)} {ages.GetValueOrDefault("z")} {ages.GetValueOrDefault("c", 9)} {ages.Values.Count}");
        foreach (var (key, value) in ages)
            Console.Write(new KeyValuePair<int, string>(value, key));
        try { ages.Add("c", 0); } catch (ArgumentException e) { Console.WriteLine(e.Message); }
        try { ages.ContainsKey(null); } catch (ArgumentNullException e) { Console.WriteLine(e.Message); }
        ages.Clear();

        var cells = new HashSet<Cell> { new Cell { X = 1 }, new Cell { X = 1 }, default };
        var names = new HashSet<Name> { new Name { Text = "a" }, new Name { Text = "a" }, null };
        var things = new HashSet<object> { 1, 1L, 1, "a", (1, 2), (1, 2), new object(), 0.5f };
        Console.WriteLine($"{cells.Count} {names.Count} {things.Count} {ages.Count} {new HashSet<string>(new IgnoringCase()) { "a", "A" }.Count}");

        var set = new HashSet<int>(new[] { 1, 2, 3, 4, 5 });
        set.ExceptWith(new[] { 2 });
        set.IntersectWith(new[] { 1, 3, 4, 9 });
        set.UnionWith(new[] { 7, 1 });
        Show(set);
        Console.WriteLine($"{set.Overlaps(new[] { 7 })} {set.IsSupersetOf(new[] { 1, 2 })} {set.IsSubsetOf(set)} {set.SetEquals(new[] { 7, 4, 3, 1 })}");
        Console.WriteLine($"{set.RemoveWhere(n => n > 3)} {set.Remove(9)} {set.Contains(1)}");
    }
}
