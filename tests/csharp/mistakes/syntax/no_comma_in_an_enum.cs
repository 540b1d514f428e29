enum State
{
    Idle // error CS1003
    Walk
}

static class Program
{
    static void Main()
    {
    }
}
