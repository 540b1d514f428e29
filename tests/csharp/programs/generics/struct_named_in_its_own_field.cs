using System;
struct Handle<T> where T : unmanaged { public int Index; }
struct Node { public Handle<Node> Next; }
static class Program
{
    static void Main() => Console.WriteLine(new Node { Next = { Index = 4 } }.Next.Index);
}
