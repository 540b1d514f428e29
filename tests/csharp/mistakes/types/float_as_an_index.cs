static class Program
{
    static void Main()
    {
        var cells = new int[3];
        float x = 1;
        cells[x] = 1; // error CS0266
    }
}
