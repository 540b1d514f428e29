using System;

static class Program
{
    static void Main()
    {
        int zero = 0, min = int.MinValue, minusOne = -1;
        try
        {
            Console.WriteLine(1 / zero);
        }
        catch (DivideByZeroException)
        {
            Console.WriteLine("divide");
        }

        try
        {
            Console.WriteLine(1 % zero);
        }
        catch (DivideByZeroException)
        {
            Console.WriteLine("remainder");
        }

        try
        {
            Console.WriteLine(1L / zero);
        }
        catch (DivideByZeroException)
        {
            Console.WriteLine("long");
        }

        try
        {
            Console.WriteLine(min / minusOne);
        }
        catch (OverflowException)
        {
            Console.WriteLine("overflow");
        }
    }
}
