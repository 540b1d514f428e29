static class Program
{
    static bool Find(int key, out int value)
    {
        if (key < 0)
            return false; // error CS0177
        value = 1;
        return true;
    }

    static void Main()
    {
    }
}
