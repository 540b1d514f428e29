using System;

static class Program
{
    static void Main()
    {
        int sign;
        if (Math.Abs(1) > 0)
            sign = 1;
        Console.WriteLine(sign); // error CS0165
    }
}
