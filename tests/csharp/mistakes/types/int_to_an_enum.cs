enum State
{
    Idle,
    Walk
}

static class Program
{
    static void Main()
    {
        State state = 1; // error CS0266
    }
}
