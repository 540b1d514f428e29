using System;

interface INamed
{
    string Name { get; }
}

interface IEnemy : INamed
{
    int Attack(int armour);
}

class Orc : IEnemy
{
    public string Name => "orc";

    public int Attack(int armour) => 10 - armour;
}

class Ghost : IEnemy
{
    string INamed.Name => "hidden";
    public string Name => "ghost";

    int IEnemy.Attack(int armour) => 3;
}

static class Program
{
    static void Main()
    {
        foreach (var enemy in new IEnemy[]
        {
            new Orc(),
            new Ghost()
        }

        )
            Console.WriteLine($"{enemy.Name} {enemy.Attack(4)}");
        Console.WriteLine(new Ghost().Name);
    }
}
