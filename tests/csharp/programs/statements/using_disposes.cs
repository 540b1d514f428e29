using System;

class Lease : IDisposable
{
    readonly string name;
    public Lease(string name)
    {
        this.name = name;
    }

    public void Dispose() => Console.WriteLine($"end {name}");
}

static class Program
{
    static int Work()
    {
        using var a = new Lease("a");
        using var b = new Lease("b");
        Console.WriteLine("work");
        return 1;
    }

    static void Main()
    {
        using (var outer = new Lease("outer"))
        using (new Lease("inner"))
        {
            Console.WriteLine(Work());
        }

        using (Lease none = null)
        {
            Console.WriteLine("null is skipped");
        }

        for (int i = 0; i < 2; i++)
        {
            using var each = new Lease($"{i}");
            if (i == 0)
                continue;
            Console.WriteLine("last");
        }
    }
}
