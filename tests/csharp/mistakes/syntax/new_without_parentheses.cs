static class Program
{
    static void Main()
    {
        var thing = new object; // error CS1526
    }
}
