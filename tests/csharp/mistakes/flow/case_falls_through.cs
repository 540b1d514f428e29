static class Program
{
    static void Main()
    {
        int n = 1;
        switch (n)
        {
            case 1: // error CS0163
                n++;
            case 2:
                break;
        }
    }
}
