using System;

struct S
{
    public int X;
    public int Next() => ++X;
}

class Holder
{
    public readonly S Fixed;
    public S Free;
    public Holder()
    {
        Fixed.Next();
    }
}

static class Program
{
    static readonly S Shared = new S();
    static void Main()
    {
        var holder = new Holder();
        holder.Fixed.Next();
        holder.Free.Next();
        Shared.Next();
        Console.WriteLine($"{holder.Fixed.X} {holder.Free.X} {Shared.X}");
    }
}
