static class Program
{
    static void Main()
    {
# Count the frames. // error CS1024
        int frames = 0;
    }
}
