static class Program
{
    static void Mix(int a, float b)
    {
    }

    static void Mix(float a, int b)
    {
    }

    static void Main()
    {
        Mix(1, 1); // error CS0121
    }
}
