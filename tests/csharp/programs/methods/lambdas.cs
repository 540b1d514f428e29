using System;

static class Program
{
    static int Apply(Func<int, int> f, int n) => f(f(n));
    static int Negate(int n) => -n;
    static void Main()
    {
        Console.WriteLine(Apply(n => n * 3, 2));
        Console.WriteLine(Apply(Negate, 5));
        Func<float, float, float> mix = (a, b) =>
        {
            var sum = a + b;
            return sum / 2;
        };
        Console.WriteLine(mix(1, 2));
        Action<string> say = delegate (string text)
        {
            Console.WriteLine(text);
        };
        say.Invoke("hello");
    }
}
