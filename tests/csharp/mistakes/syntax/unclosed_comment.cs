static class Program
{
    static void Main()
    { // error CS1513
        /* Count the frames. // error CS1035
        int frames = 0;
    }
}
