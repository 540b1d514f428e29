abstract class Shape
{
}

static class Program
{
    static void Main()
    {
        var shape = new Shape(); // error CS0144
    }
}
