class Program
{
    System.Func<int, > work; // error CS1031
    static void Main() { }
}
