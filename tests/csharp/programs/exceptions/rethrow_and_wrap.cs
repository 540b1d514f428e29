using System;

static class Program
{
    static void Main()
    {
        try
        {
            try
            {
                try
                {
                    throw new InvalidOperationException("inner");
                }
                catch (Exception)
                {
                    Console.WriteLine("seen");
                    throw;
                }
                finally
                {
                    Console.WriteLine("cleaned");
                }
            }
            catch (InvalidOperationException e)
            {
                throw new Exception("outer", e);
            }
        }
        catch (Exception e)
        {
            Console.WriteLine($"{e.Message} {e.InnerException.Message}");
        }
    }
}
