static class Program
{
    static void Move(int steps)
    {
    }

    static void Main()
    {
        Move(count: 1); // error CS1739
    }
}
