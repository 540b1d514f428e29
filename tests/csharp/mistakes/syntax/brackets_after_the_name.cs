static class Program
{
    static void Main()
    {
        int scores[] = new int[3]; // error CS0650
    }
}
