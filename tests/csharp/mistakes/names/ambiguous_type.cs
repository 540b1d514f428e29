using A;
using B;

namespace A
{
    struct Dice
    {
    }
}

namespace B
{
    struct Dice
    {
    }
}

static class Program
{
    static void Main()
    {
        var dice = new Dice(); // error CS0104
    }
}
