using System;
using System.Collections.Generic;

static class Program
{
    static void Main()
    {
        var list = new List<int>
        {
            1,
            2,
            3
        };
        try
        {
            foreach (var n in list)
            {
                Console.WriteLine(n);
                list.Remove(n);
            }
        }
        catch (InvalidOperationException)
        {
            Console.WriteLine("modified");
        }
    }
}
