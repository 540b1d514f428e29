using System;

class Player
{
    int score;
    public string Name { get; set; } = "anon";
    public int Changes { get; private set; }

    public int Score
    {
        get
        {
            return score;
        }

        set
        {
            score = value;
            Changes++;
        }
    }

    public static int Count { get; set; }
}

static class Program
{
    static void Main()
    {
        var p = new Player
        {
            Score = 5
        };
        p.Score += 2;
        Console.WriteLine(p.Score++);
        Console.WriteLine($"{p.Name} {p.Score} {p.Changes}");
        Player.Count--;
        Console.WriteLine(Player.Count);
    }
}
