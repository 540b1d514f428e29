class Program
{
    static void Main(string[] args)
    {
        switch (args.Length)
        {
            case 1:
                if (args[0] == "") goto case 2; // error CS0159
                break;
        }
    }
}
