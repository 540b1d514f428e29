static class Program
{
    static void Main()
    {
        int total;
        total += 1; // error CS0165
    }
}
