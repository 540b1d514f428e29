using System // error CS1002
using System.Collections.Generic;

static class Program
{
    static void Main()
    {
    }
}
