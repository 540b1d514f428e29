using System;
using System.Collections.Generic;
using NUnit.Framework;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using Unity.Entities;
using Unity.Mathematics;

public struct Pack : IComponentData { public FixedList32Bytes<float3> Points; public FixedString32Bytes Name; }
public struct Descending : IComparer<int> { public int Compare(int a, int b) => b - a; }

public class CollectionTests : Fixture
{
    static NativeArray<int> Of(params int[] values) => new NativeArray<int>(values, Allocator.Temp);

    [Test]
    public void AnArrayIsCopiedSortedAndSearched()
    {
        var array = Of(3, 1, 2, 5);
        var alias = array;
        alias[3] = 4;
        array.Sort();
        Assert.AreEqual(new[] { 1, 2, 3, 4 }, array.ToArray());
        array.Sort(new Descending());
        Assert.IsTrue(array.Contains(2) && array.IndexOf(9) == -1 && array.AsReadOnly()[0] == 4);
        NativeArray<int>.Copy(array, 0, array, 1, 3);
        array.GetSubArray(2, 2).CopyFrom(new[] { 7, 8 });
        Assert.That(array, Is.EqualTo(new[] { 4, 4, 7, 8 }));
        Assert.AreEqual(1f, Of(0x3F800000).Reinterpret<float>()[0]);
        Assert.Throws<InvalidOperationException>(() => array.Reinterpret<float3>());
        Assert.Throws<ArgumentException>(() => array.CopyTo(new int[1]));
        Assert.Throws<ArgumentException>(() => NativeArray<int>.Copy(array, Of(1), 2));
        Assert.Throws<ArgumentOutOfRangeException>(() => array.GetSubArray(3, 2));
        Assert.Throws<IndexOutOfRangeException>(() => _ = array[-1]);
        Assert.AreEqual((12, 4), (UnsafeUtility.SizeOf<float3>(), UnsafeUtility.AlignOf<float3>()));
    }

    [Test]
    public void MemoryHasALifetime()
    {
        var array = CollectionHelper.CreateNativeArray<int>(2, Allocator.Persistent);
        array.Dispose();
        Assert.IsFalse(array.IsCreated || default(NativeArray<int>).IsCreated);
        Assert.Throws<ObjectDisposedException>(() => array[0] = 1);
        Assert.Throws<ArgumentException>(() => new NativeArray<int>(1, Allocator.None));
        Assert.Throws<NullReferenceException>(() => default(NativeList<int>).Add(1));
        using var reference = new NativeReference<int>(Allocator.TempJob);
        Assert.AreEqual((0, 5), (reference.Value, new NativeReference<int>(5, Allocator.Temp).Value));
    }

    [Test]
    public void AListGrows()
    {
        var list = new NativeList<int2>(1, Allocator.Temp) { new int2(1, 2) };
        list.Capacity = 2;
        list.AddNoResize(3);
        list.ElementAt(0).y = 9;
        list.AddRange(list.ToArray(Allocator.Temp));
        list.Length = 5;
        list.RemoveAtSwapBack(1);
        Assert.AreEqual(new[] { new int2(1, 9), 0, new int2(1, 9), 3 }, list.AsArray());
        Assert.Throws<ArgumentOutOfRangeException>(() => list.RemoveRange(3, 2));
        list.Resize(list.Capacity, NativeArrayOptions.ClearMemory);
        Fails<InvalidOperationException>("full", () => list.AddNoResize(0));
        list.Clear();
        Assert.IsEmpty(list);
    }

    [Test]
    public void AQueueKeepsItsOrder()
    {
        var queue = new NativeQueue<int>(Allocator.Temp);
        queue.Enqueue(1);
        queue.AsParallelWriter().Enqueue(2);
        Assert.AreEqual((1, 1, 1), (queue.Peek(), queue.Dequeue(), queue.Count));
        Assert.IsTrue(queue.TryDequeue(out int last) && last == 2 && !queue.TryDequeue(out _) && queue.IsEmpty());
        Assert.Throws<InvalidOperationException>(() => queue.Dequeue());
    }

    [Test]
    public void MapsAndSetsFindTheirKeys()
    {
        var map = new NativeHashMap<int2, float>(1, Allocator.Temp) { [1] = 1f, [2] = 2f };
        Assert.IsTrue(map.TryAdd(3, 3) && !map.TryAdd(3, 4) && map.Remove(1) && !map.ContainsKey(1));
        Assert.IsTrue(map.TryGetValue(3, out float three) && three == 3 && !map.TryGetValue(9, out _));
        float sum = 0;
        foreach (var pair in map) sum += pair.Key.x * pair.Value;
        Assert.AreEqual((13f, 2), (sum, map.Count));
        CollectionAssert.AreEquivalent(new[] { 3f, 2f }, map.GetValueArray(Allocator.Temp));
        Assert.Throws<ArgumentException>(() => map.Add(2, 0));

        var many = new NativeParallelMultiHashMap<int, int>(8, Allocator.Temp);
        many.Add(1, 10);
        many.Add(1, 11);
        many.AsParallelWriter().Add(2, 20);
        var seen = new List<int>();
        for (bool has = many.TryGetFirstValue(1, out int value, out var it); has; has = many.TryGetNextValue(out value, ref it))
            seen.Add(value);
        foreach (int value in many.GetValuesForKey(2)) seen.Add(value);
        var walk = many.GetValuesForKey(1);
        while (walk.MoveNext()) seen.Add(walk.Current);
        Assert.IsFalse(walk.MoveNext() || many.GetValuesForKey(3).MoveNext());
        Assert.AreEqual(new[] { 11, 10, 20, 11, 10 }, seen);
        Assert.AreEqual((2, 2, 1), (many.CountValuesForKey(1), many.Remove(1), many.Count()));

        var set = new NativeHashSet<Entity>(1, Allocator.Temp);
        Assert.IsTrue(set.Add(Entity.Null) && !set.Add(Entity.Null) && set.Contains(Entity.Null));
        CollectionAssert.Contains(set.ToNativeArray(Allocator.Temp), Entity.Null);
    }

    [Test]
    public void AFixedListIsAValue()
    {
        var pack = new Pack();
        pack.Points.Add(1);
        var copy = pack.Points;
        pack.Points.Add(2);
        pack.Points.ElementAt(1).y = 5;
        pack = manager.GetComponentData<Pack>(manager.CreateSingleton(pack));
        Assert.AreEqual((1, 2, new float3(2, 5, 2)), (copy.Length, pack.Points.Capacity, pack.Points[1]));
        Fails<IndexOutOfRangeException>("2 elements at most", () => pack.Points.Add(3));
        var bytes = new FixedList64Bytes<byte> { 1, 2, 3, 4 };
        bytes[1] = 9;
        bytes.RemoveAtSwapBack(0);
        bytes.RemoveAt(2);
        bytes.Length = 3;
        Assert.AreEqual(new byte[] { 4, 9, 0 }, bytes);
        Assert.AreEqual((62, 64, true), (bytes.Capacity, UnsafeUtility.SizeOf<FixedList64Bytes<byte>>(), bytes.Contains(9)));
        bytes.Clear();
        Assert.Throws<IndexOutOfRangeException>(() => _ = bytes[0]);
    }

    [Test]
    public void AFixedStringHoldsText()
    {
        FixedString32Bytes text = "né";
        text.Append(' ');
        text.Append(12);
        text.Append(1.5f);
        text.Append(new FixedString64Bytes("!"));
        FixedString64Bytes wide = text;
        Assert.AreEqual(("né 121.5!", 10, (byte)'n'), (wide.ToString(), wide.Length, wide[0]));
        Assert.IsTrue(text == "né 121.5!" && text.Contains("121") && text.CompareTo("z") < 0);
        Assert.AreEqual(FormatError.Overflow, text.Append(new string('x', 30)));
        Assert.Throws<ArgumentException>(() => text = new string('x', 30));
        text.Clear();
        Assert.Throws<IndexOutOfRangeException>(() => _ = text[0]);
    }
}
