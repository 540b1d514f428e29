class Program
{
    System.Func<void> work; // error CS1547

    static void Main() { }
}
