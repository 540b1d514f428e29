using System;

static class Program
{
    static string Describe(object value) => value switch
    {
        null => "null",
        int n when n < 0 => "negative",
        int n => $"int {n}",
        float f => $"float {f}",
        string { Length: 0 } => "empty",
        string s => s,
        bool => "bool",
        _ => "other"
    };
    static void Main()
    {
        foreach (var value in new object[]
        {
            null,
            -1,
            2,
            2f,
            "",
            "text",
            true,
            2L,
            'c'
        }

        )
            Console.WriteLine(Describe(value));
    }
}
