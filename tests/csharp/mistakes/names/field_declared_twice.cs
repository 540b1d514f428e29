struct Health
{
    public int Value;
    public float Value; // error CS0102
}

static class Program
{
    static void Main()
    {
    }
}
