using System;

class Box
{
    int size = 1;
    public int Grow(int size)
    {
        this.size += size;
        size = 100;
        return this.size;
    }
}

static class Program
{
    static int count = 5;
    static void Main()
    {
        int count = 1;
        Console.WriteLine($"{count} {Program.count} {new Box().Grow(2)}");
    }
}
