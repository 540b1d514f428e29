static class Program
{
    static void Main()
    {
        int n = 1;
        n == 2; // error CS0201
    }
}
