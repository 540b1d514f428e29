using System;

static class Program
{
    static void Fail(int kind)
    {
        if (kind == 0)
            throw new ArgumentException("bad argument");
        if (kind == 1)
            throw new InvalidOperationException("bad state");
        throw new Exception("plain");
    }

    static void Main()
    {
        for (int i = 0; i < 3; i++)
        {
            try
            {
                Fail(i);
            }
            catch (ArgumentException e)
            {
                Console.WriteLine($"argument: {e.Message}");
            }
            catch (Exception e)when (i == 1)
            {
                Console.WriteLine($"filtered: {e.Message}");
            }
            catch
            {
                Console.WriteLine("anything");
            }
        }
    }
}
