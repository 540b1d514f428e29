interface IJob
{
    void Execute();
}

struct Move : IJob // error CS0737
{
    void Execute()
    {
    }
}

static class Program
{
    static void Main()
    {
    }
}
