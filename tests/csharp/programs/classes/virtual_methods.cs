using System;

class Animal
{
    public virtual string Sound() => "...";
    public string Speak() => "says " + Sound();
}

class Dog : Animal
{
    public override string Sound() => "woof";
}

class Puppy : Dog
{
    public sealed override string Sound() => base.Sound() + "!";
}

static class Program
{
    static void Main()
    {
        foreach (var animal in new Animal[]
        {
            new Animal(),
            new Dog(),
            new Puppy()
        }

        )
            Console.WriteLine(animal.Speak());
    }
}
