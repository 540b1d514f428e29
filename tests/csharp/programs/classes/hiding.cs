using System;

class A
{
    public string Name() => "A";
    public int Value = 1;
}

class B : A
{
    public new string Name() => "B";
    public new int Value = 2;
}

static class Program
{
    static void Main()
    {
        var b = new B();
        A a = b;
        Console.WriteLine($"{a.Name()} {b.Name()} {a.Value} {b.Value}");
    }
}
