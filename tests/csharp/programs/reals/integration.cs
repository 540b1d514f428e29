// A falling ball, where any difference in rounding would grow.
using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        float height = 10f, speed = 0f;
        const float Step = 1f / 60;
        for (int frame = 0; frame < 600; frame++)
        {
            speed -= 9.81f * Step;
            height += speed * Step;
            if (height < 0)
            {
                height = -height;
                speed *= -0.8f;
            }
        }

        Console.WriteLine($"{height} {speed}");
    }
}
