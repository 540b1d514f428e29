struct Mover { }
using System; // error CS1529

static class Program
{
    static void Main()
    {
    }
}
