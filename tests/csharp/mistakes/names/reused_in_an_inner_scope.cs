static class Program
{
    static void Main()
    {
        for (int i = 0; i < 3; i++)
        {
            for (int i = 0; i < 3; i++) // error CS0136
            {
            }
        }
    }
}
