using System;

class Program
{
    static void Run(Func<int> work) { }

    static void Main()
    {
        bool on = true;
        object boxed = (1, null); // error CS8135
        object nested = ((1, null), 2); // error CS8135
        Run(() => { Console.WriteLine(); }); // error CS1643
        byte chosen = on ? 1 : 0; // error CS0266
    }
}
