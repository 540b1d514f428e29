using System;
using Unity.Burst;

enum State
{
    Idle,
    Walk = 5,
    Run
}

[BurstCompile]
static class Program
{
    [BurstCompile]
    static void Main()
    {
        var state = State.Run;
        Console.WriteLine($"{state} {(int)state}");
        Console.WriteLine($"{(State)5} {(State)42}");
        state--;
        Console.WriteLine($"{state} {state < State.Run} {state + 1} {State.Run - State.Idle}");
    }
}
