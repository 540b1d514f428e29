struct Mover { }
#endif // error CS1028

static class Program
{
    static void Main()
    {
    }
}
