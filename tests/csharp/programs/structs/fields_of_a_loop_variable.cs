using System;

struct Counter { public int N; public void Add() => N++; }
struct Holder : IDisposable { public Counter Inner; public void Add() => Inner.Add(); public void Dispose() { } }

class Program
{
    static void Main()
    {
        foreach (var each in new Holder[1])
        {
            each.Inner.Add();
            Console.WriteLine(each.Inner.N);
            each.Add();
            Console.WriteLine(each.Inner.N);
        }
        using (var held = new Holder())
        {
            held.Inner.Add();
            Console.WriteLine(held.Inner.N);
        }
        var run = new int[4];
        Array.Fill(run, 7, 1, 2);
        Console.WriteLine(string.Join(",", run));
    }
}
