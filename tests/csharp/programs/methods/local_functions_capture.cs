using System;

static class Program
{
    static void Main()
    {
        int total = 0, step = 2;
        void Add()
        {
            total += step;
        }

        Add();
        step = 10;
        Add();
        Console.WriteLine(total);
        int late;
        void Set() => late = 4;
        Set();
        Console.WriteLine(late);
    }
}
