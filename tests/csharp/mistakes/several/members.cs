using System;
class Hidden { }
interface IShape { int Sides; }
readonly struct Fixed { int changing; }
struct Thing { public virtual void Act() { } }
static class Tools { Tools() { } }
class NotStatic { static void Extend(this int number) { } }
public class Members
{
    public Hidden Make() => null;
    public Hidden Held { get; }
    const int Unset; // error CS0145
    const int A = B;
    const int B = A;
    const string Late = string.Empty;
    int Computed { get => 1; } = 2;
    class Inner { }
    int Inner;
    virtual void Secret() { }
    void Same(int a, int a) { }
    void Order(int a = 1, int b) { }
    void Rest(params int[] a, int b) { }
    void Default(string text = "a" + A2) { }
    static string A2 = "";
    Members() : this() { }
    [Hidden] void Marked() { }
    [Obsolete(A2)] void Old() { }
    public static bool operator <(Members a, Members b) => true;
}
abstract class Shape
{
    public abstract void Draw() { }
}
