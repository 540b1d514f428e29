static class Program
{
    static void Main()
    {
        string name = "orc";
        name[0] = 'O'; // error CS0200
    }
}
