using System;
static class Program
{
    static R Apply<T, R>(T value, Func<T, R> work) => work(value);
    static void Main()
    {
        var half = Apply(3, n => missing / 2f); // error CS0103
    }
}
