static class Program
{
    static void Main()
    {
        int[3] scores; // error CS0270
    }
}
