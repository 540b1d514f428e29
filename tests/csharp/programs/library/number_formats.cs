using System;

class Program
{
    static void Main()
    {
        double[] doubles = { 0, -0.0, 0.5, 2.5, 0.125, -1234.5678, 1e15, 1e16, 123456789012345678, 1e-4, 1e-5, 0.999 };
        string[] styles =
        {
            "", "G", "G3", "g5", "R", "F", "F0", "F2", "N", "N0", "P", "P0", "E", "e2", "C",
            "0", "00.0", "#", "#.##", "0.0#", "#,##0.00", "0%", "0.0e+00", "0.##E0", "0,", "'x'0 \\#", "0.0;(0.0);none", ".00",
        };
        foreach (var style in styles)
        {
            foreach (var value in doubles)
                Console.Write(value.ToString(style) + " | ");
            Console.WriteLine();
        }
        foreach (var style in new[] { "", "G4", "F1", "F9", "N2", "0.000", "E3" })
            Console.WriteLine(string.Join(" | ", 0.1f.ToString(style), 16777216f.ToString(style), 1e8f.ToString(style), (-2.25f).ToString(style)));
        foreach (var style in new[] { "", "D5", "X", "x4", "N0", "F1", "E1", "G2", "000-000", "P0" })
            Console.WriteLine($"{(-42).ToString(style)} | {1250L.ToString(style)} | {((byte)7).ToString(style)} | {((short)-2).ToString(style)}");
        Console.WriteLine($"{double.NaN:F2} {float.PositiveInfinity:0.0} {-1 / 0.0} [{1.5f,8:F2}] [{7,-4}] {(object)2.5:F3} {(int?)3:D2} {true:F2}");
        try { Console.WriteLine(1.5.ToString("D")); } catch (FormatException) { Console.WriteLine("no D for a double"); }
    }
}
