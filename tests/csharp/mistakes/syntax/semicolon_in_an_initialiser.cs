static class Program
{
    static void Main()
    {
        var error = new System.Exception
        {
            Source = "a"; // error CS1003
        };
    }
}
