struct Point
{
    public float X;
}

class Body
{
    public Point Position { get; set; }
}

static class Program
{
    static void Main()
    {
        var body = new Body();
        body.Position.X = 1; // error CS1612
    }
}
