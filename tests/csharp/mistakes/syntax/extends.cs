class Base { }
class Derived extends Base // error CS1514 CS1513
{
}

static class Program
{
    static void Main()
    {
    }
}
