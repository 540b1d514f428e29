static class Settings
{
    public float Speed; // error CS0708
}

static class Program
{
    static void Main()
    {
    }
}
