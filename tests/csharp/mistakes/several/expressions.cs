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
    static void Main() { }
    static void Nothing() { }
    static void Two(int a, int b) { }
    static void Look(in int a) { }

    void Run<T>(Box box, int[] items, int number, ulong big)
    {
        var a = box.Written; // error CS0154
        var b = box.Guarded; // error CS0271
        box.Once = 1; // error CS8852
        box.Changed = null; // error CS0070
        var c = System; // error CS0118
        var d = Nothing().Length; // error CS0023
        var e = (Nothing(), 1); // error CS8210
        var f = default; // error CS8716
        var g = number?.ToString(); // error CS0023
        number ??= 1; // error CS0019
        var h = -big; // error CS0023
        var i = big + number; // error CS0034
        var j = items[1, 2]; // error CS0022
        var k = new T(); // error CS0304
        T l = null; // error CS0403
        var m = new int[-1]; // error CS0248
        var n = new[] { 1, "a" }; // error CS0826
        var o = new int[2] { 1 }; // error CS0847
        var p = new int[number] { 1 }; // error CS0150
        int[,] q = { 1, 2 }; // error CS0846
        int r = { 1 }; // error CS0622
        var s = new Box { Size = 1, Size = 2 }; // error CS1912
        var t = new Box { Shared = 1 }; // error CS1914
        var u = new Box { Act = 1 }; // error CS1913
        var v = new Box { 1 }; // error CS1922
        var w = number as int; // error CS0077
        var x = "a" as Box; // error CS0039
        var y = number is string text; // error CS8121
        var z = number is > 1 and < number; // error CS9135
        Two(1, a: 2); // error CS1744
        Look(in 3); // error CS8156
        Nothing<int>(); // error CS0308
        Run<int, int>(box, items, 1, 1); // error CS0305
        Nothing = null; // error CS1656
        Nothing()++; // error CS1059
        box++; // error CS0023
        number(); // error CS0149
        var base1 = base; // error CS0175
        var name = nameof(1); // error CS8081
        var (left, right) = (1, 2, 3); // error CS8132
        byte small = (byte)300; // error CS0221
        var choice = number switch { _ => 1, 2 => 2 }; // error CS8510
        var unsure = number switch { 1 => "a", _ => 2 }; // error CS8506
        var parts = box is { Missing: 1 }; // error CS0117
        Box<int> generic = null; // error CS0308
        System.Text nowhere = null; // error CS0118
    }
}
