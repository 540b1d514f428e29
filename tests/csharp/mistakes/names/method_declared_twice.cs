static class Program
{
    static void Move(int steps)
    {
    }

    static void Move(int count) // error CS0111
    {
    }

    static void Main()
    {
    }
}
