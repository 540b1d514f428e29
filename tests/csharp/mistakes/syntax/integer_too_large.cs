static class Program
{
    static void Main()
    {
        var big = 99999999999999999999; // error CS1021
    }
}
