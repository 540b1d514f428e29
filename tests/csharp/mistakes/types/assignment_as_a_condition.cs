static class Program
{
    static void Main()
    {
        int lives = 3;
        if (lives = 0) // error CS0029
        {
        }
    }
}
