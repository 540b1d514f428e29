static class Program
{
    static void Move(int steps)
    {
    }

    static void Main()
    {
        Move(1, 2); // error CS1501
    }
}
