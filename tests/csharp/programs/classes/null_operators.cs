using System;

class Node
{
    public Node Next;
    public string Name;
    public int Size = 3;
    public int[] Items;
}

static class Program
{
    static void Main()
    {
        var node = new Node
        {
            Next = new Node
            {
                Name = "second"
            }
        };
        Console.WriteLine(node.Next?.Name);
        Console.WriteLine(node.Next.Next?.Next.Name ?? "none");
        Console.WriteLine(node.Next.Next?.Size ?? -1);
        Console.WriteLine(node.Items?[0] ?? 0);
        node.Name ??= "first";
        node.Name ??= "again";
        Console.WriteLine(node.Name);
    }
}
