static class Program
{
    static void Main()
    {
        var text = """raw"""; // error CS8773
    }
}
