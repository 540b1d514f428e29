class Program
{
    const int Limit; // error CS0145

    static void Main() { }
}
