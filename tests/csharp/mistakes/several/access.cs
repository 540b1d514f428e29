using System.Math; // error CS0138
using Nowhere::Things; // error CS0432
using System.Colections; // error CS0234
sealed class Closed { }
class Opened : Closed { } // error CS0509
class Orphan : Unknown { } // error CS0246
class Plain { public abstract void Act(); } // error CS0513
class Vault { Vault() { } class Key { } }
abstract class Animal { public abstract void Speak(); }
class Dog : Animal
{
    int legs = 4;
    int paws = legs; // error CS0236
    public override void Speak() => base.Speak(); // error CS0205
    static string Name() => base.ToString(); // error CS1511
}
struct Counter
{
    int count;
    System.Func<int> Reader() => () => count; // error CS1673
}
static class Program
{
    static void Main()
    {
        var vault = new Vault(); // error CS0122
        Vault.Key key; // error CS0122
        System.Consol.WriteLine(); // error CS0234
    }
}
