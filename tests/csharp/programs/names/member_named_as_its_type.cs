using System;
using Unity.Burst;

enum Team
{
    Red,
    Blue
}

struct Speed
{
    public float Value;
    public static Speed Fast => new Speed
    {
        Value = 9
    };
}

struct Unit
{
    public Team Team;
    public Speed Speed;
    public void Promote()
    {
        Team = Team.Blue;
        Speed = Speed.Fast;
        Speed.Value++;
    }
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var unit = new Unit();
        unit.Promote();
        Console.WriteLine($"{unit.Team} {unit.Speed.Value}");
    }
}
