using Unity.Burst;
using Unity.Collections;
using Unity.Entities;
using Unity.Jobs;
using Unity.Mathematics;
using Unity.Transforms;
using Debug = UnityEngine.Debug;

[BurstCompile]
struct Squares : IJobParallelFor
{
    [WriteOnly] public NativeArray<int> Out;
    public NativeList<int>.ParallelWriter Even;
    public NativeQueue<int>.ParallelWriter Odd;
    public NativeParallelMultiHashMap<int2, int>.ParallelWriter Cells;
    public NativeParallelHashMap<int, float>.ParallelWriter Roots;

    public void Execute(int i)
    {
        Out[i] = i * i;
        if (i % 2 == 0) Even.AddNoResize(i); else Odd.Enqueue(i);
        Cells.Add(new int2(i % 3, 0), i);
        Roots.TryAdd(i * i, i);
    }
}

[BurstCompile]
struct Gather : IJob
{
    [ReadOnly] public NativeArray<int> Squares;
    [ReadOnly] public NativeParallelMultiHashMap<int2, int> Cells;
    [ReadOnly] public NativeParallelHashMap<int, float> Roots;
    public NativeQueue<int> Odd;
    public NativeReference<int> Total;

    public void Execute()
    {
        foreach (int square in Squares) Total.Value += square;
        while (Odd.TryDequeue(out int odd)) Total.Value += odd * 1000;
        int walked = 0, looped = 0;
        if (Cells.TryGetFirstValue(new int2(1, 0), out int value, out var cursor))
        {
            do walked += value; while (Cells.TryGetNextValue(out value, ref cursor));
        }
        foreach (int each in Cells.GetValuesForKey(new int2(2, 0))) looped += each;
        var walk = Cells.GetValuesForKey(new int2(1, 0));
        int stepped = 0;
        while (walk.MoveNext()) stepped += walk.Current;
        if (stepped != walked) Debug.Log($"MoveNext gave {stepped}");
        Roots.TryGetValue(49, out float root);
        Debug.Log($"{walked} {looped} {Cells.CountValuesForKey(int2.zero)} {root} {Roots[9]} {Roots.ContainsKey(2)}");
        Debug.Log($"{Squares.IsCreated} {Cells.IsEmpty} {Odd.Count}");
    }
}

[BurstCompile]
struct Pairs : IJob
{
    public void Execute()
    {
        var map = new NativeHashMap<int, int>(2, Allocator.Temp);
        var seen = new NativeHashSet<int>(2, Allocator.Temp);
        for (int i = 0; i < 10; i++) { map[i % 4] = i; seen.Add(i / 3); }
        map.Remove(0);
        int sum = 0;
        foreach (var pair in map) sum += pair.Key * pair.Value;
        foreach (int each in seen) sum += each * 100;
        Debug.Log($"{sum} {map.Count} {seen.Contains(3)}");
        map.Dispose();
    }
}

[BurstCompile]
struct Keys : IJob
{
    [ReadOnly] public NativeParallelHashMap<int, float> Roots;

    public void Execute()
    {
        using var keys = Roots.GetKeyArray(Allocator.Temp);
        var values = Roots.GetValueArray(Allocator.Temp);
        Debug.Log($"{keys.Length} {values[keys.IndexOf(49)]}");
    }
}

struct Downwards : System.Collections.Generic.IComparer<int>
{
    public int Compare(int a, int b) => b - a;
}

struct Near : System.IComparable<Near>
{
    public float Distance;
    public int CompareTo(Near other) => Distance.CompareTo(other.Distance);
}

[BurstCompile]
struct Sorting : IJob
{
    public NativeList<int> Even;

    public void Execute()
    {
        Even.Sort(new Downwards());
        var list = new NativeList<int>(Allocator.Temp);
        list.AddRange(Even.AsArray());
        list.Add(5);
        list.Sort();
        var near = new NativeArray<Near>(40, Allocator.Temp);
        for (int i = 0; i < near.Length; i++) near[i] = new Near { Distance = i * 17 % 41 };
        near.Sort();
        Debug.Log($"{Even[0]} {list[3]} {list.IndexOf(8)} {list.Contains(7)} {near[1].Distance} {near[39].Distance}");
    }
}

struct Wrapped { public int Value; }

[BurstCompile]
struct Copies : IJob
{
    [ReadOnly, DeallocateOnJobCompletion] public NativeArray<int> Squares;

    public void Execute()
    {
        var copy = new NativeArray<int>(Squares, Allocator.Temp);
        var part = copy.GetSubArray(2, 3);
        part[0] = -1;
        var other = new NativeArray<int>(3, Allocator.Temp, NativeArrayOptions.UninitializedMemory);
        other.CopyFrom(part);
        Debug.Log($"{copy[2]} {Squares[2]} {other[2]} {Squares.Reinterpret<Wrapped>()[9].Value}");
    }
}

[BurstCompile]
struct Double : IJobParallelForDefer
{
    public NativeArray<int> Values;
    public void Execute(int i) => Values[i] *= 2;
}

[BurstCompile]
struct RunningSum : IJobFor
{
    public NativeArray<int> Values;
    public void Execute(int i) { if (i > 0) Values[i] += Values[i - 1]; }
}

static class Program
{
    static void Main()
    {
        var squares = new NativeArray<int>(10, Allocator.TempJob);
        using var even = new NativeList<int>(10, Allocator.TempJob);
        using var odd = new NativeQueue<int>(Allocator.TempJob);
        using var cells = new NativeParallelMultiHashMap<int2, int>(10, Allocator.TempJob);
        using var roots = new NativeParallelHashMap<int, float>(10, Allocator.TempJob);
        using var total = new NativeReference<int>(Allocator.TempJob);
        var filled = new Squares
        {
            Out = squares, Even = even.AsParallelWriter(), Odd = odd.AsParallelWriter(),
            Cells = cells.AsParallelWriter(), Roots = roots.AsParallelWriter(),
        }.Schedule(10, 4);
        var gathered = new Gather { Squares = squares, Cells = cells, Roots = roots, Odd = odd, Total = total }.Schedule(filled);
        var doubled = new Double { Values = even.AsDeferredJobArray() }.Schedule(even, 2, filled);
        JobHandle.CombineDependencies(gathered, doubled).Complete();
        Debug.Log($"{total.Value} {even.Length} {gathered.IsCompleted}");
        new Pairs().Run();
        new Keys { Roots = roots }.Run();
        new Sorting { Even = even }.Run();
        new RunningSum { Values = even.AsArray() }.Schedule(even.Length, default).Complete();
        Debug.Log(even[4]);
        new Copies { Squares = squares }.Schedule().Complete();
    }
}
