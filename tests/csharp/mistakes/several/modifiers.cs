private class Hidden { } // error CS1527
abstract sealed class Both { } // error CS0418
static sealed class Twice { } // error CS0441
static struct Still { } // error CS0106
abstract interface IShape { } // error CS0106
partial enum Colour { Red } // error CS0267
class Base { public virtual void Act() { } }
class Members : Base
{
    public private int Two; // error CS0107
    virtual int field; // error CS0106
    abstract int other; // error CS0681
    static const int Limit = 1; // error CS0504
    readonly const int Least = 0; // error CS0106
    public static Members() { } // error CS0515
    public static virtual void Shared() { } // error CS0112
    public override virtual void Act() { } // error CS0113
    public sealed void Closed() { } // error CS0238
    readonly void Look() { } // error CS0106
    public static int this[int index] => 0; // error CS0106
    protected internal int Fine;
    private protected int AlsoFine;
}
class Started { static Started(int seed) { } } // error CS0132
struct Thing
{
    protected int Size; // error CS0666
    static readonly void Look() { } // error CS8657
    readonly int Fine() => 1;
}
class Program { static void Main() { } }
