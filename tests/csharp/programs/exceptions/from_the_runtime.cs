using System;
using System.Collections.Generic;

class Box
{
    public int Value;
    public int Five() => 5;
}

static class Program
{
    static void Main()
    {
        var array = new int[2];
        int minus = -1;
        Box box = null;
        try
        {
            array[2] = 1;
        }
        catch (IndexOutOfRangeException)
        {
            Console.WriteLine("past the end");
        }

        try
        {
            Console.WriteLine(array[minus]);
        }
        catch (IndexOutOfRangeException)
        {
            Console.WriteLine("negative");
        }

        try
        {
            box.Value = 1;
        }
        catch (NullReferenceException)
        {
            Console.WriteLine("null field");
        }

        try
        {
            Console.WriteLine(box.Five());
        }
        catch (NullReferenceException)
        {
            Console.WriteLine("null call");
        }

        try
        {
            Console.WriteLine(new List<int>()[0]);
        }
        catch (ArgumentOutOfRangeException)
        {
            Console.WriteLine("list");
        }

        try
        {
            Console.WriteLine(new Dictionary<int, int>()[0]);
        }
        catch (KeyNotFoundException)
        {
            Console.WriteLine("key");
        }
    }
}
