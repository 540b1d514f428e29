static class Program
{
    static void Main()
    {
        int mask = 3;
        if (mask & 1 == 1) // error CS0019
        {
        }
    }
}
