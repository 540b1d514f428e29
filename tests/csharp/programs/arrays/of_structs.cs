using System;

struct Particle
{
    public float X;
    public int Age;
}

static class Program
{
    static void Main()
    {
        var all = new Particle[3];
        for (int i = 0; i < all.Length; i++)
        {
            all[i].X += i * 0.5f;
            all[i].Age++;
        }

        var copy = all[1];
        copy.Age = 9;
        all[2] = copy;
        all[2].X = 7;
        foreach (var p in all)
            Console.WriteLine($"{p.X} {p.Age}");
    }
}
