static class Program
{
    static void Move(int x = 0, int y) // error CS1737
    {
    }

    static void Main()
    {
    }
}
