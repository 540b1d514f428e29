interface IJob
{
    void Execute();
}

struct Move : IJob // error CS0535
{
}

static class Program
{
    static void Main()
    {
    }
}
