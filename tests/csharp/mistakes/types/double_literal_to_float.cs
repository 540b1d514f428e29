static class Program
{
    static void Main()
    {
        float speed = 2.5; // error CS0664
    }
}
