static class Program
{
    static void Main()
    {
        int speed = ; // error CS1525
    }
}
