static class Program
{
    static void Main()
    {
        int speed = 1;
        int speed = 2; // error CS0128
    }
}
