using System;

static class Program
{
    static void Main()
    {
        int a = 1, b = 2;
        ref int r = ref a;
        r = 10;
        r = ref b;
        r = 20;
        Console.WriteLine($"{a} {b}");
        ref int larger = ref a > b ? ref a : ref b;
        larger++;
        Console.WriteLine($"{a} {b}");
    }
}
