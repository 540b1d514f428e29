static class Program
{
    static void Main()
    {
        Vector position; // error CS0246
    }
}
