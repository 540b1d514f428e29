static class Program
{
    static void Main()
    {
        var list = new List<int>(); // error CS0246
    }
}
