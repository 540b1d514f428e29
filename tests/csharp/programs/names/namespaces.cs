using System;
using Game.Units;

namespace Game
{
    struct Speed
    {
        public int Value;
    }

    namespace Units
    {
        struct Speed
        {
            public float Value;
        }

        static class Maker
        {
            public static float Inner() => new Speed
            {
                Value = 1
            }.Value / 2;
            public static int Outer() => new Game.Speed
            {
                Value = 1
            }.Value / 2;
        }
    }
}

static class Program
{
    static void Main()
    {
        Console.WriteLine($"{Maker.Inner()} {Maker.Outer()}");
        global::System.Console.WriteLine(new Speed().Value);
    }
}
