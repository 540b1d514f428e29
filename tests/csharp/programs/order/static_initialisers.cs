using System;

static class Table
{
    public static int A = B + 1;
    public static int B = 10;
    public static readonly int C;
    static Table()
    {
        Console.WriteLine("static constructor");
        C = A + B;
    }
}

static class Program
{
    static void Main()
    {
        Console.WriteLine("before");
        int c = Table.C;
        Console.WriteLine($"{Table.A} {Table.B} {c}");
    }
}
