using System;
using System.Collections.Generic;
class Box
{
    public static int Shared;
    public int Written { set { } }
    public int Guarded { private get; set; }
    public int Once { get; init; }
    public int Size;
    public event Action Changed;
    public void Act() { }
}
class Program
{
    static void Nothing() { }
    static void Two(int a, int b) { }
    static void Look(in int a) { }

    void Run<T>(Box box, int[] items, int number, ulong big)
    {
        var a = box.Written;
        var b = box.Guarded;
        box.Once = 1;
        box.Changed = null;
        var c = System;
        var d = Nothing().Length;
        var e = (Nothing(), 1);
        var f = default;
        var g = number?.ToString();
        number ??= 1;
        var h = -big;
        var i = big + number;
        var j = items[1, 2];
        var k = new T();
        T l = null;
        var m = new int[-1];
        var n = new[] { 1, "a" };
        var o = new int[2] { 1 };
        var p = new int[number] { 1 };
        int[,] q = { 1, 2 };
        int r = { 1 };
        var s = new Box { Size = 1, Size = 2 };
        var t = new Box { Shared = 1 };
        var u = new Box { Act = 1 };
        var v = new Box { 1 };
        var w = number as int;
        var x = "a" as Box;
        var y = number is string text;
        var z = number is > 1 and < number;
        Two(1, a: 2);
        Look(in 3);
        Nothing<int>();
        Run<int, int>(box, items, 1, 1);
        Nothing = null;
        Nothing()++;
        box++;
        number();
        var base1 = base;
        var name = nameof(1);
        var (left, right) = (1, 2, 3);
        byte small = (byte)300;
        var choice = number switch { _ => 1, 2 => 2 };
        var unsure = number switch { 1 => "a", _ => 2 };
        var parts = box is { Missing: 1 };
        List<void> none = null; // error CS1547
        Box<int> generic = null;
        System.Text nowhere = null;
    }
}
