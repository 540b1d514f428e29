using System;
struct Countdown
{
    public int Current { get; set; }
    public Countdown GetEnumerator() => this;
    public bool MoveNext() => --Current > 0;
}
static class Program
{
    static int calls;
    static int[] Numbers() { calls++; return new[] { 1, 2, 3 }; }

    static void Main()
    {
        foreach (long each in new Countdown { Current = 4 })
            Console.WriteLine(each);
        Console.WriteLine($"{Numbers()[^1]} {calls}");
    }
}
