static class Program
{
    static int One() // error CS0161
    {
    }

    static void Two()
    {
        return 2; // error CS0127
    }

    static void Main()
    {
        One(1); // error CS1501
    }
}
