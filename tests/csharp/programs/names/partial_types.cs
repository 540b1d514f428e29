using System;
using Unity.Burst;

partial struct Ship
{
    public int Fuel;
    public void Burn() => Fuel -= Cost;
}

partial struct Ship
{
    const int Cost = 3;
    public bool IsEmpty => Fuel <= 0;
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var ship = new Ship
        {
            Fuel = 5
        };
        ship.Burn();
        Console.WriteLine($"{ship.Fuel} {ship.IsEmpty}");
    }
}
