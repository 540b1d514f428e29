static class Program
{
    static void Main()
    {
        int speed = 2 // error CS1002
        speed++;
    }
}
