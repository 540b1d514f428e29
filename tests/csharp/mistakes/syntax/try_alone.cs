static class Program
{
    static void Main()
    {
        try
        {
        } // error CS1524
        int next = 1;
    }
}
