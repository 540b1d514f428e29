#if DEBUG
struct Mover { }

static class Program
{
    static void Main()
    {
    }
}
 // error CS1027