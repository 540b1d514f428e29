class Program
{
    [] static void Main() { } // error CS1001
}
