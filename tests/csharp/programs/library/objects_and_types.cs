using System;
using System.Collections.Generic;

namespace Game
{
    class Outer<T> { public class Inner { } }
    struct Point { public int X; public string Tag; }

    class Sheep
    {
        public int Legs = 4, replace = 1, _wool = 2, lambda = 3;
        public Sheep Copy() => (Sheep)MemberwiseClone();
    }

    class Lamb : Sheep { public new int Legs = 3; }

    class Loud : Exception
    {
        public int args = 2;
        public override string Message => "LOUD";
    }

    class Quiet : Exception { }

    class Program
    {
        static void Main()
        {
            Console.WriteLine($"{new Outer<int>.Inner()} {new Point()} {typeof(Outer<string>).Name} {typeof((int, bool))} {typeof(Point).FullName}");
            Console.WriteLine($"{typeof(Point).IsValueType} {new object()} {1.GetType() == typeof(int)} {"a".GetType()} {typeof(int[,])}");
            var lamb = new Lamb();
            Sheep copy = lamb.Copy();
            Console.WriteLine($"{copy is Lamb} {ReferenceEquals(copy, lamb)} {copy.Legs} {lamb.Legs} {copy.replace + copy._wool + copy.lambda}");
            Console.WriteLine($"{Equals(null, null)} {Equals(1, 1)} {new Point { Tag = "a" }.Equals(new Point { Tag = "a" })} {new Point().Equals(1)}");
            int? some = 3, none = null;
            Console.WriteLine($"{some.Equals(3)} {none.Equals(null)} [{none.ToString()}] {some.GetHashCode()} {new int?(2)} {none.GetValueOrDefault(8)}");
            Console.WriteLine($"{new Loud().Message} {new Loud().args} {new Quiet().Message} {new ArgumentException("Bad.", "speed").Message}");
            Console.WriteLine($"{new ArgumentOutOfRangeException("size", "Too big.").Message} {new NotImplementedException().Message}");
            Console.WriteLine(new InvalidOperationException("Never thrown."));
            try { throw null; } catch (NullReferenceException e) { Console.WriteLine(e.StackTrace.Contains("Main")); }
            Action first = Main, second = Main;
            Console.WriteLine($"{first == second} {first.Equals(second)} {first.GetHashCode() == second.GetHashCode()} {first - second == null} {first - null == first}");
            Func<int, int> absolute = Math.Abs;
            Func<string> text = 12.ToString, describe = lamb.ToString, again = text.Invoke;
            Console.WriteLine($"{absolute(-2)} {text()} {describe()} {new Func<string>(again)()} {first - (() => { }) == first}");
        }
    }
}
