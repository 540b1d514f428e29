using System;

class OutOfAmmo : Exception
{
    public int Needed { get; }

    public OutOfAmmo(int needed) : base($"need {needed}")
    {
        Needed = needed;
    }
}

static class Program
{
    static void Main()
    {
        try
        {
            throw new OutOfAmmo(3);
        }
        catch (OutOfAmmo e)
        {
            Console.WriteLine($"{e.Message} {e.Needed}");
        }
    }
}
