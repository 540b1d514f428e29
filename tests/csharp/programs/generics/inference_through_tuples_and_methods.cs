using System;
using System.Collections.Generic;
interface IPicker { T Pick<T>(T first, T second); }
class First : IPicker { public virtual T Pick<T>(T first, T second) => first; }
class Second : First { public override U Pick<U>(U first, U second) => second; }
static class Program
{
    static (B, A) Swap<A, B>((A, B) pair) => (pair.Item2, pair.Item1);
    static T OrZero<T>(T? maybe) where T : struct => maybe ?? default;
    static R Apply<T, R>(T value, Func<T, R> work) => work(value);
    static T Run<T>(Func<T, T> work) => work(default);
    static string Show(int value) => $"<{value}>";
    static string Kind(Func<int> work) => "int";
    static string Kind(Func<double> work) => "double";
    static string Ends(Action work) => "action";
    static string Ends(Func<int> work) => "func";
    static int Compare<T>(T value) => ((IComparable<int>)value).CompareTo(2);
    static int Count<T>(List<T> items) => items is List<int> numbers ? numbers.Count : -1;

    static void Main()
    {
        Console.WriteLine(Swap((1, "one")));
        Console.WriteLine(OrZero((int?)null) + OrZero((float?)1.5f));
        Console.WriteLine(Apply(3, Show));
        Console.WriteLine(Run((int start) => start + 1));
        Console.WriteLine($"{Kind(() => 1)} {Kind(() => 1.0)}");
        Console.WriteLine(Ends(() => { Console.Write(""); }));
        Console.WriteLine(Compare(5));
        Console.WriteLine($"{Count(new List<int> { 1 })} {Count(new List<string>())}");
        IPicker picker = new Second();
        Console.WriteLine(picker.Pick("a", "b"));
    }
}
