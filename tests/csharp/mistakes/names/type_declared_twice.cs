struct Health
{
}

struct Health // error CS0101
{
}

static class Program
{
    static void Main()
    {
    }
}
