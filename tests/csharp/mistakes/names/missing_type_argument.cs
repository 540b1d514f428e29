using System.Collections.Generic;

static class Program
{
    static void Main()
    {
        List items = null; // error CS0305
    }
}
