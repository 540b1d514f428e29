static class Program
{
    static void Main()
    {
        int a = 1;
        if (a > 1) { }
        elif (a > 0) { } // error CS1002
    }
}
