using System;
using System.Collections.Generic;

class Pool<T>
    where T : new()
{
    readonly List<T> free = new List<T>();
    public int Made;
    public T Take()
    {
        if (free.Count == 0)
        {
            Made++;
            return new T();
        }

        var item = free[0];
        free.RemoveAt(0);
        return item;
    }

    public void Give(T item) => free.Add(item);
}

class Bullet
{
    public int Uses = 1;
}

class BulletPool : Pool<Bullet>
{
}

static class Program
{
    static void Main()
    {
        var pool = new BulletPool();
        var first = pool.Take();
        first.Uses++;
        pool.Give(first);
        Console.WriteLine($"{pool.Take().Uses} {pool.Take().Uses} {pool.Made}");
        Console.WriteLine(new Pool<int>().Take());
    }
}
