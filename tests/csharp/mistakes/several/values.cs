using System;
using System.Collections.Generic;
struct Size { public int Width { get; set; } public int Area() => 0; }
static class Program
{
    static readonly Size Fixed;
    static void Nothing() { }
    static void Look(in int value) { }
    static void Main()
    {
        int count = 1;
        long wide = 2;
        Size size = default;
        int none = Nothing(); // error CS0029
        int length = Nothing.Length; // error CS0119
        Fixed.Width = 1; // error CS1650
        Look(in count + 1); // error CS8156
        ref int either = ref count > 0 ? ref count : ref wide; // error CS8327
        int sure = count ?? 2; // error CS0019
        bool isNothing = Nothing() is int number; // error CS8117
        bool hasArea = size is { Area: 1 }; // error CS0154
        int[] numbers = { 1 };
        numbers = new[] { 1, "two" }; // error CS0826
        switch (count) { case count: break; } // error CS9135
        foreach (var each in size) { } // error CS1579
        try { } catch (Exception) { } catch (ArgumentException) { } // error CS0160
        void Local(); // error CS8112
        throw size; // error CS0029
    }
}
