using System;

static class Program
{
    static void Main()
    {
        int[] a =
        {
            5,
            3,
            9,
            1
        };
        Array.Sort(a);
        Console.WriteLine(string.Join(",", a));
        Array.Reverse(a);
        Console.WriteLine(Array.IndexOf(a, 3));
        var b = new int[6];
        Array.Copy(a, b, 3);
        Console.WriteLine(string.Join(",", b));
        Array.Resize(ref a, 2);
        Console.WriteLine(a.Length);
    }
}
