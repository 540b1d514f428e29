using System;

class Base
{
    int first = Program.Say("base field");
    public Base()
    {
        Program.Say("base constructor");
        Hook();
    }

    protected virtual void Hook()
    {
    }
}

class Derived : Base
{
    int second = Program.Say("derived field");
    public Derived()
    {
        Program.Say("derived constructor");
    }

    protected override void Hook() => Program.Say($"hook {second}");
}

static class Program
{
    public static int Say(string text)
    {
        Console.WriteLine(text);
        return 1;
    }

    static void Main()
    {
        new Derived();
    }
}
