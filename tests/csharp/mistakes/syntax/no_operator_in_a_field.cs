class Program
{
    int count = 1 2; // error CS1003
    static void Main() { }
}
