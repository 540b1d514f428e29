using System;

static class Program
{
    static void Main()
    {
        var rows = new int[3][];
        for (int i = 0; i < 3; i++)
        {
            rows[i] = new int[i + 1];
            rows[i][0] = rows[i][i] = 1;
            for (int j = 1; j < i; j++)
                rows[i][j] = rows[i - 1][j - 1] + rows[i - 1][j];
        }

        foreach (var row in rows)
            Console.WriteLine(string.Join(" ", row));
    }
}
