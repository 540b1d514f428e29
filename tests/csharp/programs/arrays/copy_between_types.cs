using System;

class Program
{
    static void Main()
    {
        int[] numbers = { 1, 2 };
        var boxes = new object[2];
        var reals = new float[2];
        var back = new int[2];
        Array.Copy(numbers, boxes, 2);
        numbers.CopyTo(reals, 0);
        Array.Copy(boxes, back, 2);
        Console.WriteLine($"{string.Join(",", boxes)} {reals[0] / reals[1]} {back[0] + back[1]}");
        try { Array.Copy(new object[] { "a" }, back, 1); }
        catch (InvalidCastException) { Console.WriteLine("refused"); }
    }
}
