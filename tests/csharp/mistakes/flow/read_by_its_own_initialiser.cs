using System;
static class Program
{
    static void Main()
    {
        float speed = speed * 2; // error CS0165
        Action again = () => again(); // error CS0165
        int fine = (fine = 1) + fine;
    }
}
