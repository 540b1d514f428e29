using Unity.Burst;
using Unity.Collections;
using Unity.Entities;
using Unity.Jobs;
using Unity.Mathematics;
using UnityEngine;

struct Lit : IComponentData, IEnableableComponent { public int Value; }

// The expected noise and angles were printed by Unity.Mathematics 1.3 under .NET.
[BurstCompile]
struct Maths : IJob
{
    public float3 Point;
    public NativeList<float> Out;

    public void Execute()
    {
        Out.Add(noise.snoise(Point.xy));
        Out.Add(noise.snoise(Point));
        Out.Add(noise.cnoise(Point.xy));
        Out.Add(noise.cnoise(Point));
        Out.Add(math.Euler(quaternion.Euler(Point.x, -2, 1)).y);
        Out.Add(math.Euler(quaternion.Euler(math.PI / 2, 0.5f, 0.2f)).z);
        Out.Add(math.mul(float2x2.Rotate(math.PI / 2), Point.xy).x);
        var matrix = float4x4.identity;
        for (int column = 0; column < 4; column++) matrix[column][1] += column;
        Out.Add(matrix.c3.y + matrix[1].y);

        Out.Add(Mathf.DeltaAngle(10, 350));
        Out.Add(Mathf.LerpAngle(350, 10, 0.25f));
        Out.Add(Mathf.MoveTowardsAngle(10, 350, 5) + Mathf.MoveTowardsAngle(10, 350, 30));
        Out.Add(Mathf.SmoothStep(0, 32, 0.25f) + Mathf.LerpUnclamped(0, 10, 2));
        Out.Add(Mathf.IsPowerOfTwo(8) && !Mathf.IsPowerOfTwo(6) ? Mathf.NextPowerOfTwo(9) : 0);
        Out.Add(Vector3.SignedAngle(Vector3.right, Vector3.forward, Vector3.up));
        Out.Add(Vector2.SignedAngle(Vector2.right, Vector2.up));
        Out.Add(Vector3.ProjectOnPlane(new Vector3(1, 2, 3), Vector3.up * 2).sqrMagnitude);
        Out.Add((Quaternion.FromToRotation(Vector3.up, Vector3.right * 3) * Vector3.up).x);
        Out.Add((Quaternion.FromToRotation(Vector3.up, Vector3.down) * Vector3.up).y);
        var turned = Quaternion.RotateTowards(Quaternion.identity, Quaternion.Euler(0, 90, 0), 30);
        Out.Add(Quaternion.Angle(Quaternion.identity, turned));
    }
}

[BurstCompile]
struct Containers : IJob
{
    public NativeList<float> Out;

    public void Execute()
    {
        var list = new NativeList<int>(Allocator.Temp) { 1, 5 };
        list.AddReplicate(9, 2);
        list.InsertRange(1, 1);
        list[1] = 3;
        list.InsertRangeWithBeginEnd(0, 1);
        list[0] = 0;
        Out.Add(list.BinarySearch(5));
        Out.Add(list.BinarySearch(4));
        NativeSlice<int> whole = list.AsArray();
        var part = whole.Slice(2).Slice(1, 2);
        part[0] += 10;
        Out.Add(list[3] + part.Length);

        var map = new NativeParallelMultiHashMap<int, int>(8, Allocator.Temp);
        for (int i = 0; i < 6; i++) map.Add(7 - i % 2, i);
        map.Remove(7, 2);
        foreach (int value in map.GetValuesForKey(7)) Out.Add(value);
        var (keys, count) = map.GetUniqueKeyArray(Allocator.Temp);
        Out.Add(count * 100 + keys[0] * 10 + keys[1]);
        using var entries = map.GetKeyValueArrays(Allocator.Temp);
        int total = 0;
        for (int i = 0; i < entries.Length; i++) total += entries.Keys[i] * entries.Values[i];
        Out.Add(total);

        var set = new NativeHashSet<int>(8, Allocator.Temp) { 100 };
        set.UnionWith(list);
        set.ExceptWith(new NativeHashSet<int>(2, Allocator.Temp) { 9, 4 });
        Out.Add(set.Count);

        var few = new FixedList32Bytes<int> { 4, 2 };
        few.Insert(1, 3);
        few.Sort();
        Out.Add(few[0] * 100 + few[1] * 10 + few[2]);
    }
}

[BurstCompile]
struct Toggle : IJob
{
    public ComponentLookup<Lit> Lights;
    public Entity Lamp;

    public void Execute() => Lights.GetEnabledRefRW<Lit>(Lamp).ValueRW = !Lights.GetEnabledRefRO<Lit>(Lamp).ValueRO;
}

struct Rule : IComponentData { public int Value; }
struct Missing : IComponentData { public int Value; }

[UpdateAfter(typeof(Everyday))]
partial struct Report : ISystem
{
    public void OnCreate(ref SystemState state) => state.EntityManager.CreateSingleton(new Rule { Value = 5 });

    [BurstCompile]
    public void OnUpdate(ref SystemState state)
    {
        foreach (var lit in SystemAPI.Query<RefRO<Lit>>())
        {
            bool both = SystemAPI.TryGetSingleton(out Rule rule) && SystemAPI.TryGetSingletonEntity<Rule>(out _);
            Debug.Log($"{both} {rule.Value} {SystemAPI.TryGetSingleton(out Missing missing)} {missing.Value}");
        }
    }
}

partial struct Everyday : ISystem
{
    public void OnUpdate(ref SystemState state)
    {
        var results = new NativeList<float>(Allocator.TempJob);
        new Maths { Point = new float3(0.3f, -1.6f, 7.9f), Out = results }.Run();
        new Containers { Out = results }.Run();
        foreach (float each in results) Debug.Log($"{each:0.###}");
        results.Dispose();

        var lamp = state.EntityManager.CreateEntity(typeof(Lit));
        state.EntityManager.AddComponentData(state.EntityManager.CreateEntity(), new Lit { Value = 8 });
        var toggled = new Toggle { Lights = SystemAPI.GetComponentLookup<Lit>(), Lamp = lamp }.Schedule();
        var query = SystemAPI.QueryBuilder().WithAll<Lit>().Build();
        var values = query.ToComponentDataListAsync<Lit>(state.WorldUpdateAllocator, toggled, out var copied);
        var entities = query.ToEntityListAsync(state.WorldUpdateAllocator, out var listed);
        JobHandle.CompleteAll(ref copied, ref listed);
        Debug.Log($"{values.Length} {values[0].Value} {entities[0] != lamp}");
    }
}
