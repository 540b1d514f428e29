static class Program
{
    static void Show(int n)
    {
    }

    static void Main()
    {
        int n = 0;
        Show(ref n); // error CS1615
    }
}
