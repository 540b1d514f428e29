using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    static int Grade(int score)
    {
        if (score >= 90)
            return 1;
        else if (score >= 70)
            return 2;
        else if (score >= 50)
            return 3;
        else
            return 4;
    }

    [BurstCompile]
    static void Main()
    {
        Console.WriteLine($"{Grade(95)} {Grade(70)} {Grade(69)} {Grade(-1)}");
        int a = 1;
        if (a > 0)
            if (a > 5)
                Console.WriteLine("inner");
            else
                Console.WriteLine("the else is the inner one's");
    }
}
