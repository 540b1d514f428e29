using System;
using Unity.Burst;

[BurstCompile]
static class Program
{
    const int Width = 16;
    const int Area = Width * Width;
    const float Half = 1 / 2f;
    const long Big = 1L << 40;
    const byte Small = Area - 1;
    [BurstCompile]
    static void Main()
    {
        const int Local = Area / 3;
        Console.WriteLine($"{Area} {Half} {Big} {Small} {Local}");
        byte fits = Local;
        Console.WriteLine($"{fits}");
    }
}
