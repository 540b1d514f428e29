using System;
using System.Collections.Generic;

static class Program
{
    static void Main()
    {
        var seen = new HashSet<int>();
        Console.WriteLine($"{seen.Add(1)} {seen.Add(1)} {seen.Contains(1)} {seen.Count}");
        var queue = new Queue<int>();
        var stack = new Stack<int>();
        for (int i = 1; i <= 3; i++)
        {
            queue.Enqueue(i);
            stack.Push(i);
        }

        Console.WriteLine($"{queue.Dequeue()} {queue.Peek()} {stack.Pop()} {stack.Peek()} {stack.Count}");
    }
}
