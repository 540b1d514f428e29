static class Program
{
    static void Main()
    {
        var path = "C:\Game\data"; // error CS1009
    }
}
