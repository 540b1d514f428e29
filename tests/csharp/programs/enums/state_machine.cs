using System;
using Unity.Burst;

enum Light
{
    Red,
    Green,
    Amber
}

[BurstCompile]
static class Program
{
    static Light Next(Light light)
    {
        switch (light)
        {
            case Light.Red:
                return Light.Green;
            case Light.Green:
                return Light.Amber;
            default:
                return Light.Red;
        }
    }

    [BurstCompile]
    static void Main()
    {
        var light = default(Light);
        for (int i = 0; i < 4; i++)
        {
            light = Next(light);
            Console.WriteLine($"{light}");
        }
    }
}
