using System;

abstract class Shape
{
    protected Shape(string name)
    {
        Name = name;
    }

    public string Name { get; }
    public abstract float Area { get; }

    public override string ToString() => $"{Name} {Area}";
}

class Square : Shape
{
    readonly float side;
    public Square(float side) : base("square")
    {
        this.side = side;
    }

    public Square() : this(1)
    {
    }

    public override float Area => side * side;
}

static class Program
{
    static void Main()
    {
        Shape shape = new Square(1.5f);
        Console.WriteLine(shape);
        Console.WriteLine(new Square());
    }
}
