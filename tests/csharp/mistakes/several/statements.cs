using System;
using System.Collections.Generic;
struct Pair
{
    public int A;
    public int B { get; }
    Pair(int a) { A = a; } // error CS0843
    public ref int First() => ref A; // error CS8170
    public readonly void Reset() { A = 0; } // error CS1604
}
class Program
{
    static void Main() { }
    static ref int Local() { int a = 0; return ref a; } // error CS8168
    static ref int Passed(int a) => ref a; // error CS8166
    static ref int Plain(int[] a) => a[0]; // error CS8150
    static int Value(int[] a) { return ref a[0]; } // error CS8149
    static int NotASequence() { yield return 1; } // error CS1624
    static IEnumerable<int> Mixed() { yield return 1; return null; } // error CS1622
    static void Early(out int a) { Console.Write(a); a = 1; } // error CS0269

    static void Run(int number, ref int passed, float[] floats)
    {
        var a = 1, b = 2; // error CS0819
        var c = { 1 }; // error CS0820
        ref int d; // error CS8174
        var e = ref number; // error CS8171
        ref int f = ref floats[0]; // error CS8173
        number = ref passed; // error CS8373
        const int g = number; // error CS0133
        using (var h = "text") { } // error CS1674
        try { } catch (string) { } // error CS0155
        if (number > 1) try { } finally { return; } // error CS0157
        while (number > 0) { try { break; } finally { break; } } // error CS0157
        switch (number) { default: break; default: break; } // error CS0152
        switch (number) { case var any: break; case 1: break; } // error CS8120
        Func<int, int> i = (x, y) => x; // error CS1593
        Func<int, int> k = x => { if (x > 0) return 1; }; // error CS1643
        Action l = () => { return 1; }; // error CS8030
        Action m = () => passed++; // error CS1628
        Action n = static () => number++; // error CS8820
        int o = () => 1; // error CS1660
        Action p = Early; // error CS0123
        Func<string> q = NotASequence; // error CS0407
        static void Inner() => number++; // error CS8421
        throw; // error CS0156
    }
}
