using System;
struct Handle<T> where T : unmanaged { public int Index; }
struct Node { public Handle<Node> Next; public Handle<Edge> First; }
struct Edge { public Handle<Node> To; }
static class Program
{
    static void Main() => Console.WriteLine(new Node { Next = { Index = 4 } }.Next.Index);
}
