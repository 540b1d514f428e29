using System;

static class Program
{
    static void Main()
    {
        foreach (var word in new[]
        {
            "go",
            "stop",
            null,
            "Go"
        }

        )
        {
            switch (word)
            {
                case "go":
                    Console.WriteLine(1);
                    break;
                case "stop":
                    Console.WriteLine(2);
                    break;
                case null:
                    Console.WriteLine(3);
                    break;
                default:
                    Console.WriteLine(4);
                    break;
            }
        }
    }
}
