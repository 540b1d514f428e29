static class Program
{
    static void Main()
    {
        var a = new int[2];
        a[0 = 1; // error CS1003
    }
}
