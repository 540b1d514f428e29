static class Program
{
    static void Main()
    {
        float x = 2;
        float square = x ^ 2; // error CS0019
    }
}
