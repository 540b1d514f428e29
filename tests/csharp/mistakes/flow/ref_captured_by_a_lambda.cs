using System;

static class Program
{
    static void Later(ref int n)
    {
        Action bump = () => n++; // error CS1628
    }

    static void Main()
    {
    }
}
