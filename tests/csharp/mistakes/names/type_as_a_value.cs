struct Health
{
}

static class Program
{
    static void Main()
    {
        var health = Health; // error CS0119
    }
}
