struct Name
{
    public string Text;
}

static class Program
{
    static void Add<T>()
        where T : unmanaged
    {
    }

    static void Main()
    {
        Add<Name>(); // error CS8377
    }
}
