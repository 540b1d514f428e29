static class Program
{
    static void Main()
    {
        static int speed = 1; // error CS0106
    }
}
