static class Program
{
    static void Main()
    {
        int lives = 3;
        if (lives) // error CS0029
        {
        }
    }
}
