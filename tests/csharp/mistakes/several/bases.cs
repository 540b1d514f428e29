interface IWalk { void Walk(); int Speed { get; } }
interface ILoop : ILoop { } // error CS0529
class Base { public void Plain() { } public virtual int Size() => 1; protected virtual void Hook() { } }
class Middle : Base { public sealed override int Size() => 2; }
class Other { }
class Late : IWalk, Base { public void Walk() { } public int Speed => 1; } // error CS1722
class Twice : Base, Other { } // error CS1721
class Sealed : Middle { public override int Size() => 3; } // error CS0239
class Wider : Base { public override void Hook() { } } // error CS0507
class Returns : Base { public override long Size() => 1; } // error CS0508
class Still : IWalk { public static void Walk() { } public int Speed => 1; } // error CS0736
class Slow : IWalk { public void Walk() { } public float Speed => 1; } // error CS0738
public class Open : Other { } // error CS0060
enum Text : string { A } // error CS1008
enum Small : byte { A = 255, B } // error CS0543
partial class Parts { }
class Parts { } // error CS0260
partial struct Mixed { }
partial class Mixed { } // error CS0261
class Generic<T> where U : class { } // error CS0699
class Program { static void Main() { } }
