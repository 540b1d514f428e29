class Program
{
    static void Main()
    {
        int count = 1 2; // error CS1002
    }
}
