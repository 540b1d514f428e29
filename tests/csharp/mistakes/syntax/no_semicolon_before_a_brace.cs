static class Program
{
    static void Main()
    {
        int speed = 2;
        if (speed > 1)
        {
            speed = 0 // error CS1002
        }
    }
}
