using System;
using Unity.Burst;

struct Point
{
    public float X, Y;
}

struct Box
{
    public Point Min, Max;
}

struct Room
{
    public Box Bounds;
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var room = new Room();
        room.Bounds.Max.X = 3;
        room.Bounds.Max.Y += 4;
        var copy = room;
        copy.Bounds.Max.X++;
        room.Bounds.Min = copy.Bounds.Max;
        Console.WriteLine($"{room.Bounds.Max.X} {room.Bounds.Min.X} {copy.Bounds.Min.X} {copy.Bounds.Max.Y}");
    }
}
