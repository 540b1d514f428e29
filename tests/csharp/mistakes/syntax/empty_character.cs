static class Program
{
    static void Main()
    {
        char c = ''; // error CS1011
    }
}
