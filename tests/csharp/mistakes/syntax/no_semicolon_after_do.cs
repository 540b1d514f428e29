static class Program
{
    static void Main()
    {
        do { } while (false) // error CS1002
        int next = 1;
    }
}
