static class Program
{
    static void Main(string[] args)
    {
        switch (args.Length)
        {
            case 0:
                int count = 1;
                break;
            default:
                count++; // error CS0165
                break;
        }
    }
}
