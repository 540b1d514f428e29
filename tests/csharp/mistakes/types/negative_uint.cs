static class Program
{
    static void Main()
    {
        uint seed = -1; // error CS0031
    }
}
