using System;

static class Tools
{
    public static int Twice(this int n) => n * 2;
}

class Program
{
    static void Main()
    {
        Tools tools; // error CS0723
        object thing = Tools.Twice(); // error CS7036
        switch (thing)
        {
            case int n when n > 0: break;
            case int n: break;
            case Exception e: break;
            case ArgumentException e: break; // error CS8120
            case string s: break;
        }
    }
}
