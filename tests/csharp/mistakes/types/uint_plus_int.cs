static class Program
{
    static void Main()
    {
        uint u = 1;
        int i = -2;
        u += i; // error CS0266
    }
}
