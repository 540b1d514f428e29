static class Program
{
    static void Main()
    {
        int width = 2;
        const int Area = width * width; // error CS0133
    }
}
