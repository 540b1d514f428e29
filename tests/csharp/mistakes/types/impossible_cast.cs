static class Program
{
    static void Main()
    {
        int count = (int)"3"; // error CS0030
    }
}
