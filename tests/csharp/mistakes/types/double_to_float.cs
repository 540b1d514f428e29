using System;

static class Program
{
    static void Main()
    {
        float angle = 1;
        float height = Math.Sin(angle); // error CS0266
    }
}
