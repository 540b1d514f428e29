abstract class Shape
{
    public abstract float Area();
}

class Square : Shape // error CS0534
{
}

static class Program
{
    static void Main()
    {
    }
}
