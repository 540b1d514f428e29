static class Program
{
    static void Main()
    {
        int x = 1;
        bool inside = 0 < x < 5; // error CS0019
    }
}
