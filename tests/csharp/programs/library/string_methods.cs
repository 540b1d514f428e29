using System;
using System.Text;

class Program
{
    static void Show(string[] parts) => Console.WriteLine($"{parts.Length}: {string.Join("|", parts)}");

    static void Main()
    {
        string text = "  Straße, road;;path ";
        Show(text.Split(',', ';'));
        Show(text.Split());
        Show(text.Split(";", StringSplitOptions.RemoveEmptyEntries));
        Show(text.Split(new[] { ", ", ";" }, StringSplitOptions.None));
        Console.WriteLine($"[{text.TrimStart()}] [{text.TrimEnd(' ', 'h')}] [{text.ToUpperInvariant()}] [{text.Remove(8)}] [{text.Remove(0, 2)}]");
        Console.WriteLine($"[{text.Insert(2, ">")}] [{text.Replace(';', '-')}] [{text.Replace("road", null)}] [{text[2..8]}] [{text[^5..]}] {text[^2]}");
        Console.WriteLine($"{text.IndexOf('a', 6)} {text.LastIndexOf("a")} {text.IndexOfAny(new[] { ';', ',' })} {text.Contains("ROAD", StringComparison.OrdinalIgnoreCase)}");
        Console.WriteLine($"{"a".CompareTo("b")} {string.Compare("b", "B", true)} {string.CompareOrdinal("a", "B")} {string.Compare(null, "a")}");
        Console.WriteLine($"{"a".Equals("A", StringComparison.OrdinalIgnoreCase)} {string.Equals(null, "")} {string.IsNullOrWhiteSpace(" ")} {"a".GetHashCode() == "a".GetHashCode()}");
        Console.WriteLine(new string('-', 3) + new string("abc".ToCharArray()) + string.Concat(1, "b", 'c') + "7".PadLeft(3, '0'));
        Console.WriteLine("{0,4}|{1:F1}|{{{0}}}|{2}", 1, 2.25f, null);
        Console.WriteLine(string.Join(',', new[] { 1.5f, 2 }) + string.Join(", ", 1, "b") + char.IsPunctuation('!') + char.ToLower('Q'));
        Console.WriteLine(new[] { 'o', 'k' });
        try { string.Format("{1}", 1); } catch (FormatException) { Console.WriteLine("format"); }
        try { text.Substring(30); } catch (ArgumentOutOfRangeException) { Console.WriteLine("range"); }
        try { text.Replace("", "a"); } catch (ArgumentException) { Console.WriteLine("empty"); }
        try { Console.WriteLine(((string)null).Length); } catch (NullReferenceException) { Console.WriteLine("null"); }

        var builder = new StringBuilder("a").Append(1).Append('b', 2).AppendFormat("{0:D2}", 3).AppendLine().AppendLine("end");
        builder.Insert(0, 2.5f).Remove(3, 1).Replace("end", "END");
        builder[0] = '9';
        builder.Length--;
        Console.WriteLine($"{builder} {builder.Length} {builder[1]} [{builder.Clear()}] {new StringBuilder(8).Length}");
    }
}
