using System;
static class Program
{
    const bool Debug = true, Quiet = !Debug, Either = Debug && Quiet || Debug;
    const string Name = "Chunk" + "wise";
    const int Size = Either ? 16 : 8;

    static void Main()
    {
        Console.WriteLine($"{Quiet} {Either} {Name} {Size}");
        switch (Name)
        {
            case "Chunk" + "wise":
                Console.WriteLine("matched");
                break;
        }
        int a = 1, b = 2, c = 3;
        Console.WriteLine(a < b && b < c && c > a && a != c);
        int Scaled(int value, int factor = Size) => value * factor;
        Console.WriteLine(Scaled(2));
        (long, string) pair = (a, null);
        Console.WriteLine(pair);
        Func<int> fail = () => throw new InvalidOperationException("no value");
        try { fail(); } catch (InvalidOperationException error) { Console.WriteLine(error.Message); }
        unsafe { Console.WriteLine(global::System.Math.Max(a, b)); }
        int[][,] grids = { new int[1, 2] };
        int[,] grid = grids[0];
        Console.WriteLine(grid.Length);
    }
}
