using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        for (int i = 0; i < 6; i++)
        {
            switch (i)
            {
                case 0:
                case 1:
                    Console.WriteLine("low");
                    break;
                default:
                    Console.WriteLine("other");
                    break;
                case 2:
                    continue;
                case 3:
                    if (i > 0)
                        break;
                    Console.WriteLine("never");
                    break;
            }

            Console.WriteLine($"{i}");
        }
    }
}
