static class Program
{
    static void Main()
    {
        if (true);
        {
        } // error CS8641 CS1003 CS1525 CS1026 CS1002
        else
        {
        }
    }
}
