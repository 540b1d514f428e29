using System;

delegate void Hit(int damage);
class Target
{
    public event Hit WasHit;
    public void Strike(int damage) => WasHit?.Invoke(damage);
}

static class Program
{
    static void Log(int damage) => Console.WriteLine($"log {damage}");
    static void Main()
    {
        var target = new Target();
        target.Strike(1);
        target.WasHit += Log;
        target.WasHit += d => Console.WriteLine($"lambda {d}");
        target.Strike(2);
        target.WasHit -= Log;
        target.Strike(3);
    }
}
