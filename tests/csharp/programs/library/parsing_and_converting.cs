using System;

class Program
{
    static void Try(Func<object> work)
    {
        try { Console.WriteLine(work()); }
        catch (Exception e) { Console.WriteLine(e.GetType().Name); }
    }

    static void Main()
    {
        foreach (var text in new[] { "12", " -7 ", "+3", "1.5", "3000000000", "", "x", null, "1e3", "True" })
        {
            Try(() => int.Parse(text));
            Try(() => double.Parse(text));
            Console.WriteLine($"{long.TryParse(text, out var whole)} {whole} {bool.TryParse(text, out var yes)} {yes}");
        }
        Console.WriteLine($"{Convert.ToInt32(2.5)} {Convert.ToInt32(3.5f)} {Convert.ToInt32("41")} {Convert.ToInt32(true)}");
        Console.WriteLine($"{Convert.ToSingle(1)} {Convert.ToBoolean(2)} {Convert.ToString(5, 2)} {Convert.ToString(-1, 16)}");
        Console.WriteLine($"{Convert.ToInt32("ff", 16)} {Convert.ToString(2.5)} {Convert.ToString(-9, 10)}");
        Try(() => Convert.ToByte(300));
        Try(() => Convert.ToInt32(double.NaN));
        Console.WriteLine($"{BitConverter.SingleToInt32Bits(1f)} {BitConverter.Int32BitsToSingle(0x40490FDB)}");
        Console.WriteLine($"{BitConverter.DoubleToInt64Bits(1)} {BitConverter.Int64BitsToDouble(4611686018427387904)}");
        Console.WriteLine($"{5.GetHashCode()} {(-5L).GetHashCode()} {1f.GetHashCode()} {true.GetHashCode()} {2.0.GetHashCode()}");
        Console.WriteLine($"{1.Equals(1L)} {1.Equals((object)1)} {float.NaN.Equals(float.NaN)} {2.CompareTo(9)} {((byte)2).CompareTo(9)}");
        Console.WriteLine($"{float.NaN.CompareTo(0f)} {1.CompareTo((object)0)} {float.IsFinite(1f)} {double.IsNegativeInfinity(-1 / 0.0)}");
    }
}
