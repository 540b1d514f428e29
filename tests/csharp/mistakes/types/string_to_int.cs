static class Program
{
    static void Main()
    {
        int count = "3"; // error CS0029
    }
}
