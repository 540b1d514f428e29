using System;

class Animal
{
}

class Dog : Animal
{
}

static class Program
{
    static string Pick(object o) => "object";
    static string Pick(Animal a) => "animal";
    static string Pick(Dog d) => "dog";
    static string Other<T>(T value) => "generic";
    static string Other(int value) => "int";
    static void Main()
    {
        Animal hidden = new Dog();
        Console.WriteLine($"{Pick(hidden)} {Pick(new Dog())} {Pick(3)} {Pick(null)}");
        Console.WriteLine($"{Other(1)} {Other((short)1)} {Other<int>(1)}");
    }
}
