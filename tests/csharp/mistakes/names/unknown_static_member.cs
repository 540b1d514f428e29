enum State
{
    Idle
}

static class Program
{
    static void Main()
    {
        var state = State.Walk; // error CS0117
    }
}
