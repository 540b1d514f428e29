struct Mover
{
    void Move()
    {
        Speed++; // error CS1513

    public int Speed;
}

static class Program
{
    static void Main()
    {
    }
}
