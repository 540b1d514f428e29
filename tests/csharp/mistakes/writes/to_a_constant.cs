static class Program
{
    static void Main()
    {
        const int Max = 3;
        Max = 4; // error CS0131
    }
}
