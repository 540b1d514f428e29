class Program
{
    (int a) pair; // error CS8124
    static void Main() { }
}
