static class Program
{
    static void Main()
    {
        for (var c in "abc") // error CS1003
        {
        }
    }
}
