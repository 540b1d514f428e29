class Base
{
    public void Step()
    {
    }
}

class Mover : Base
{
    public override void Step() // error CS0506
    {
    }
}

static class Program
{
    static void Main()
    {
    }
}
