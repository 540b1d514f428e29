using System;

static class Program
{
    static void Main()
    {
        for (int i = 0; i < 3; i++)
        {
            switch (i)
            {
                case 0:
                    Console.WriteLine("zero");
                    goto case 1;
                case 1:
                    Console.WriteLine("one");
                    goto default;
                default:
                    Console.WriteLine("end");
                    break;
            }
        }
    }
}
