class Base
{
}

struct Mover : Base // error CS0527
{
}

static class Program
{
    static void Main()
    {
    }
}
