static class Program
{
    static void Main()
    {
        bool yes = true;
        var value = yes ? 1 : "one"; // error CS0173
    }
}
