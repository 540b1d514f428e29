class Base
{
    public Base(int id)
    {
    }
}

class Mover : Base
{
    public Mover() // error CS7036
    {
    }
}

static class Program
{
    static void Main()
    {
    }
}
