static class Program
{
    static void Main()
    {
        switch (1)
        {
            case 1 // error CS1003
                break;
        }
    }
}
