static class Program
{
    static int Roll()
    {
        return; // error CS0126
    }

    static void Main()
    {
    }
}
