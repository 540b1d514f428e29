using Sytem; // error CS0246

static class Program
{
    static void Main()
    {
    }
}
