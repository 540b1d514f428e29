using System;

class Node
{
    public int Value;
    public Node Next;
}

static class Program
{
    static void Main()
    {
        Node head = null;
        for (int i = 1; i <= 4; i++)
            head = new Node
            {
                Value = i,
                Next = head
            };
        Node reversed = null;
        while (head != null)
            (head.Next, reversed, head) = (reversed, head, head.Next);
        for (var n = reversed; n != null; n = n.Next)
            Console.WriteLine(n.Value);
    }
}
