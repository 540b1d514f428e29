struct Point
{
    public void Deconstruct(out int x, out long y) => (x, y) = (1, 2);
}
static class Program
{
    static void Main()
    {
        (int x, int y) = new Point(); // error CS0266
    }
}
