static class Program
{
    static void Main()
    {
        var target = null; // error CS0815
    }
}
