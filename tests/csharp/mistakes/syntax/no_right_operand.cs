static class Program
{
    static void Main()
    {
        int speed = 1 + // error CS1525
            ;
    }
}
