using System;

class Shape
{
}

class Circle : Shape
{
    public float Radius;
}

class Square : Shape
{
    public int Side;
}

static class Program
{
    static void Main()
    {
        foreach (var shape in new Shape[]
        {
            new Circle
            {
                Radius = 3
            },
            new Circle(),
            new Square
            {
                Side = 2
            },
            null
        }

        )
        {
            switch (shape)
            {
                case Circle c when c.Radius > 1:
                    Console.WriteLine($"big {c.Radius}");
                    break;
                case Circle _:
                    Console.WriteLine("small");
                    break;
                case Square { Side: var side }:
                    Console.WriteLine(side);
                    break;
                default:
                    Console.WriteLine("none");
                    break;
            }
        }
    }
}
