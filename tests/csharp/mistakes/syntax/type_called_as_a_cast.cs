static class Program
{
    static void Main()
    {
        int whole = int(2.5f); // error CS1525
    }
}
