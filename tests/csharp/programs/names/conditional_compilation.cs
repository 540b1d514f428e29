#define FAST
#undef SLOW
using System;

static class Program
{
    #region Entry point
    static void Main()
    {
#if FAST && !SLOW
        Console.WriteLine("fast");
    #if SLOW || (FAST == false)
        What is left out need not be C#: "
    #elif FAST // A comment may follow.
        Console.WriteLine("nested");
    #endif
#else
        Console.WriteLine("slow");
#endif
#pragma warning disable CS0168
        int unused;
    }
    #endregion
}
