using System;
using System.Collections.Generic;

class Node { public Node Next; public int Value; }
struct Pair { public int A, B; }

class Program
{
    static int[] cells = new int[4];
    static int Say(int n) { Console.WriteLine(n); return n; }
    static ref int At(int index) => ref cells[index];

    static void Main()
    {
        int i = 0;
        (i, cells[i]) = (2, 9);
        (i, At(i)) = (1, 7);
        (cells[Say(1)], cells[Say(3)]) = (Say(5), Say(6));
        Console.WriteLine(string.Join(",", cells));

        Node first = new Node { Value = 1, Next = new Node { Value = 2 } }, node = first, previous = null;
        while (node != null) (previous, node, node.Next) = (node, node.Next, previous);
        Console.WriteLine($"{previous.Value} {previous.Next.Value} {first.Next == null}");

        var list = new List<int> { 1, 0 };
        (list[0], list[list[0]]) = (0, 5);
        var pairs = new Pair[2];
        (i, pairs[i].A, pairs[i].B) = (0, 3, 4);
        Console.WriteLine($"{string.Join(",", list)} {pairs[0].A} {pairs[1].A} {pairs[1].B}");
    }
}
