static class Program
{
    static void Main()
    {
        int n = 1;
        switch (n)
        {
            case 1:
                break;
            case 1: // error CS0152
                break;
        }
    }
}
