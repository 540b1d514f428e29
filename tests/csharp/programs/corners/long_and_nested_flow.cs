using System;

class Program
{
    static int Name(int n) => n switch { 0 => 9, 1 => 8, 2 => 7, 3 => 6, 4 => 5, 5 => 4, 6 => 3, 7 => 2, 8 => 1, 9 => 0 };

    static T Twice<T>(T start, Func<T, T> step)
    {
        T Again<U>(U unused) => step(step(start));
        return Again(0);
    }

    static partial class Parts
    {
        static partial void Missing(int n);
        static partial void Present();
        static partial void Present() => Console.WriteLine("present");
        public static void Run() { Missing(1); Present(); }
    }

    static void Main()
    {
        for (int i = 0; i < 6; i++)
        {
            switch (i % 2)
            {
                case 0:
                    switch (i)
                    {
                        case 2:
                            continue;
                        default:
                        case 0 when Name(i) > 0:
                            if (i == 4)
                                break;
                            Console.Write("zero ");
                            break;
                    }
                    if (i == 0)
                        break;
                    goto default;
                default:
                    Console.Write($"{i} ");
                    break;
            }
        }
        int n = 0;
        do
        {
            if (++n % 2 == 0)
                continue;
            Console.Write(n);
        } while (n < 5);
        while ((n -= 2) > 0 && n is var left)
            lock (typeof(Program))
                Console.Write(left);
        Console.WriteLine(Twice("a", text => text + text));
        Parts.Run();
        try { Name(10); } catch (InvalidOperationException e) { Console.WriteLine(e.GetType().Name); }
        object value = double.NaN;
        Console.WriteLine($"{value is double.NaN} {value is 1} {value is not (int or string)} {(1, "a") is (1, { Length: 1 }) pair && pair.Item1 == 1}");
        Action<int> ignore = delegate { Console.WriteLine("called"); };
        ignore(1);
    }
}
