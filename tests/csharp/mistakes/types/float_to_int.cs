static class Program
{
    static void Main()
    {
        float half = 0.5f;
        int whole = half * 2; // error CS0266
    }
}
