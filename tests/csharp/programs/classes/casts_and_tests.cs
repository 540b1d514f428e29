using System;

class Animal
{
}

class Dog : Animal
{
    public int Tricks = 2;
}

class Cat : Animal
{
}

static class Program
{
    static void Main()
    {
        Animal pet = new Dog();
        Console.WriteLine($"{pet is Dog} {pet is Cat} {pet as Cat == null} {((Dog)pet).Tricks}");
        try
        {
            var cat = (Cat)pet;
        }
        catch (InvalidCastException)
        {
            Console.WriteLine("no cat");
        }

        pet = null;
        Console.WriteLine(pet is Animal);
    }
}
