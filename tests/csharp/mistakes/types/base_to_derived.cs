class Animal
{
}

class Dog : Animal
{
}

static class Program
{
    static void Main()
    {
        Dog dog = new Animal(); // error CS0266
    }
}
