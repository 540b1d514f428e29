struct Box
{
    public int Area => 4;
}

static class Program
{
    static void Main()
    {
        var box = new Box();
        box.Area = 5; // error CS0200
    }
}
