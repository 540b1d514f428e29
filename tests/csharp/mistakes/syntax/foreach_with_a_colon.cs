static class Program
{
    static void Main()
    {
        foreach (var c : "abc") // error CS1515 CS1525 CS1026 CS1002 CS1513
        {
        }
    }
}
