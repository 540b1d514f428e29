using System;

class Ticket
{
    static int next = 100;
    public readonly int Id = next++;
    public static int Issued => next - 100;
}

static class Program
{
    static void Main()
    {
        var a = new Ticket();
        var b = new Ticket();
        Console.WriteLine($"{a.Id} {b.Id} {Ticket.Issued}");
    }
}
