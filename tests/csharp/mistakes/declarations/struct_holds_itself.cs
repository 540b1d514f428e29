struct Node
{
    public Node Next; // error CS0523
}

static class Program
{
    static void Main()
    {
    }
}
