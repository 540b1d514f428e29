interface IData
{
}

struct Plain
{
}

static class Program
{
    static void Add<T>()
        where T : IData
    {
    }

    static void Main()
    {
        Add<Plain>(); // error CS0315
    }
}
