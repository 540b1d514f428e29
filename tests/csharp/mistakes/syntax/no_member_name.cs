using System;

static class Program
{
    static void Main()
    {
        Console. // error CS1001
        ;
    }
}
