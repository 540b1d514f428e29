static class Program
{
    static void Main()
    {
        for (int i = 0, i < 3, i++) // error CS1002
        {
        }
    }
}
