static class Program
{
    static T Get<T>() => default;
    static void Main()
    {
        var value = Get(); // error CS0411
    }
}
