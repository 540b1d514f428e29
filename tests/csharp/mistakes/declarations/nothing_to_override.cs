class Base
{
    protected virtual void OnUpdate()
    {
    }
}

class Mover : Base
{
    protected override void Update() // error CS0115
    {
    }
}

static class Program
{
    static void Main()
    {
    }
}
