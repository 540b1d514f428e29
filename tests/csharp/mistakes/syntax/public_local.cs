static class Program
{
    static void Main()
    { // error CS1513
        public int speed = 1;
    }
} // error CS1022
