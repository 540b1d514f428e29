static class Program
{
    static void Move(float distance)
    {
    }

    static void Main()
    {
        Move(1.5); // error CS1503
    }
}
