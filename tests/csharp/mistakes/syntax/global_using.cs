global using System; // error CS8773

static class Program
{
    static void Main()
    {
    }
}
