static class Program
{
    static void Main()
    {
        if (true)
            int a = 1; // error CS1023
    }
}
