class Base
{
    protected virtual void OnUpdate()
    {
    }
}

class Mover : Base
{
    public override void OnUpdate() // error CS0507
    {
    }
}

static class Program
{
    static void Main()
    {
    }
}
