struct Mover // error CS1514 CS1513
    public int Speed;
} // error CS1022

static class Program
{
    static void Main()
    {
    }
}
