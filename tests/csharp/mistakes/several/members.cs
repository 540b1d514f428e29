using System;
class Hidden { }
interface IShape { int Sides; } // error CS0525
readonly struct Fixed { int changing; } // error CS8340
struct Thing { public virtual void Act() { } } // error CS0106
static class Tools { Tools() { } } // error CS0710
class NotStatic { static void Extend(this int number) { } } // error CS1106
public class Members
{
    public Hidden Make() => null; // error CS0050
    public Hidden Held { get; } // error CS0053
    const int A = B; // error CS0110
    const int B = A;
    const string Late = string.Empty; // error CS0133
    int Computed { get => 1; } = 2; // error CS8050
    class Inner { }
    int Inner; // error CS0102
    virtual void Secret() { } // error CS0621
    void Same(int a, int a) { } // error CS0100
    void Order(int a = 1, int b) { } // error CS1737
    void Rest(params int[] a, int b) { } // error CS0231
    void Default(string text = "a" + A2) { } // error CS1736
    static string A2 = "";
    Members() : this() { } // error CS0516
    [Hidden] void Marked() { } // error CS0616
    [Obsolete(A2)] void Old() { } // error CS0182
    public static bool operator <(Members a, Members b) => true; // error CS0216
}
abstract class Shape
{
    public abstract void Draw() { } // error CS0500
}
class Program { static void Main() { } }
