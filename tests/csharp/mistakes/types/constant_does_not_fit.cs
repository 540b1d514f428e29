static class Program
{
    static void Main()
    {
        byte level = 300; // error CS0031
    }
}
