using System;

static class Program
{
    static void Main()
    {
        var a = new int[2];
        int j = 0;
        a[j] = j = 1;
        Console.WriteLine($"{a[0]} {a[1]}");
        int k = 0;
        a[k++] = k + 10;
        Console.WriteLine($"{a[0]} {k}");
    }
}
