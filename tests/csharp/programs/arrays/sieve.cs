using System;

static class Program
{
    static void Main()
    {
        var composite = new bool[50];
        for (int i = 2; i < composite.Length; i++)
        {
            if (composite[i])
                continue;
            Console.Write($"{i} ");
            for (int j = i * i; j < composite.Length; j += i)
                composite[j] = true;
        }

        Console.WriteLine("end");
    }
}
