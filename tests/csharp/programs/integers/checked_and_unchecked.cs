using System;

static class Program
{
    static void Main()
    {
        int max = int.MaxValue, big = 300;
        try
        {
            Console.WriteLine(checked(max + 1));
        }
        catch (OverflowException)
        {
            Console.WriteLine("sum");
        }

        try
        {
            checked
            {
                byte b = (byte)big;
                Console.WriteLine(b);
            }
        }
        catch (OverflowException)
        {
            Console.WriteLine("cast");
        }

        Console.WriteLine(checked(max - 1));
        Console.WriteLine(unchecked(int.MaxValue + 1));
        Console.WriteLine(unchecked((int)0xFFFFFFFF));
    }
}
