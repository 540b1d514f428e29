static class Program
{
    static void Move(int x, int y)
    {
    }

    static void Main()
    {
        Move(1); // error CS7036
    }
}
