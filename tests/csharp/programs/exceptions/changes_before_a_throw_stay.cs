using System;

struct S
{
    public int X;
    public void Fail()
    {
        X = 5;
        throw new Exception();
    }
}

static class Program
{
    static void Fail(ref int n)
    {
        n = 7;
        throw new Exception();
    }

    static void Main()
    {
        var s = new S();
        int n = 0;
        try
        {
            s.Fail();
        }
        catch
        {
        }

        try
        {
            Fail(ref n);
        }
        catch
        {
        }

        Console.WriteLine($"{s.X} {n}");
    }
}
