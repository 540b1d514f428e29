static class Program
{
    static void Main()
    {
        foreach (c in "abc") // error CS0230
        {
        }
    }
}
