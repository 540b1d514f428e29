using System;
struct Tag { }
static class Program
{
    static int Read(out int value) => (value = 3) + 1;
    static void Main(string[] args)
    {
        int count = Read(out count) + count;
        Console.WriteLine(count);
        Tag tag = tag;
        switch (args.Length)
        {
            case 1:
                int shared = 1;
                Read(out shared);
                break;
            default:
                Read(out shared);
                Console.WriteLine(shared);
                break;
        }
    }
}
