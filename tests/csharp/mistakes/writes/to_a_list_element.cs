using System.Collections.Generic;

struct Health
{
    public int Value;
}

static class Program
{
    static void Main()
    {
        var all = new List<Health>
        {
            default
        };
        all[0].Value = 1; // error CS1612
    }
}
