using System;
using NUnit.Framework;
using Unity.Collections;
using Unity.Entities;
using Unity.Mathematics;
using Unity.Transforms;

public struct Health : IComponentData { public int Value; }
public struct Speed : IComponentData { public float Value; }
public struct Zombie : IComponentData { }
public struct Stunned : IComponentData, IEnableableComponent { public float Seconds; }
public struct Team : ISharedComponentData { public int Number; }
public struct Grave : ICleanupComponentData { public int Plot; }
[InternalBufferCapacity(2)] public struct Waypoint : IBufferElementData { public int Value; }
public struct Bag : IComponentData { public NativeList<int> Items; }
public class Label : IComponentData { public string Text; }
[MaximumChunkCapacity(4)] public struct Rare : IComponentData { public byte Value; }
public struct Table { public BlobArray<int> Numbers; public BlobString Name; public BlobArray<BlobArray<int>> Rows; }
public struct Loot : IComponentData { public BlobAssetReference<Table> Table; }

[Unity.Burst.BurstCompile]
public struct SumJob : IJobChunk
{
    public ComponentTypeHandle<Health> Healths;

    public void Execute(in ArchetypeChunk chunk, int index, bool useMask, in Unity.Burst.Intrinsics.v128 mask)
    {
        if (!chunk.HasChunkComponent(ref Healths)) return;
        var total = chunk.GetChunkComponentData(ref Healths);
        foreach (var health in chunk.GetNativeArray(ref Healths)) total.Value += health.Value;
        chunk.SetChunkComponentData(ref Healths, total);
    }
}

public class EntityTests : Fixture
{
    Entity With(int health)
    {
        var entity = manager.CreateEntity();
        manager.AddComponentData(entity, new Health { Value = health });
        return entity;
    }

    [Test]
    public void AnEntityIsCreatedChangedAndDestroyed()
    {
        var e = manager.CreateEntity(typeof(Health), typeof(LocalTransform));
        Assert.AreEqual(0f, manager.GetComponentData<LocalTransform>(e).Scale);
        manager.SetComponentData(e, new Health { Value = 3 });
        Assert.IsFalse(manager.AddComponent<Health>(e));
        Assert.AreEqual(3, manager.GetComponentData<Health>(e).Value);
        Assert.IsTrue(manager.AddComponent(e, typeof(Zombie)));
        Assert.IsTrue(manager.HasComponent(e, typeof(Zombie)));
        Assert.AreEqual(3, manager.GetComponentCount(e));
        Assert.IsTrue(manager.RemoveComponent<Zombie>(e));
        Assert.IsFalse(manager.RemoveComponent(e, typeof(Zombie)));
        manager.SetName(e, "Boss");
        manager.GetName(e, out var name);
        Assert.AreEqual("Boss Boss", $"{name} {manager.GetName(e)}");
        Assert.AreEqual($"Entity({e.Index}:{e.Version})", e.ToString());
        Assert.AreEqual("Entity.Null", default(Entity).ToString());
        Assert.IsTrue(e != Entity.Null && e.Equals(e) && e.CompareTo(e) == 0 && e.GetHashCode() == e.Index);
        manager.DestroyEntity(e);
        manager.DestroyEntity(e);
        Assert.IsFalse(manager.Exists(e) || manager.HasComponent<Health>(e));
        Fails<ArgumentException>("has been destroyed", () => manager.GetComponentData<Health>(e));
        Fails<ArgumentException>("has no Speed", () => manager.GetComponentData<Speed>(With(1)));
    }

    [Test]
    public void BatchesTakeArchetypesArraysAndQueries()
    {
        var archetype = manager.CreateArchetype(typeof(Health), typeof(Rare));
        var made = manager.CreateEntity(archetype, 6, Allocator.Temp);
        var more = new NativeArray<Entity>(2, Allocator.Temp);
        manager.CreateEntity(archetype, more);
        manager.CreateEntity(archetype, 1);
        manager.CreateEntity(archetype);
        Assert.AreEqual((4, 3, true), (archetype.ChunkCapacity, archetype.ChunkCount, archetype.Valid));
        Assert.IsTrue(archetype == manager.CreateArchetype(typeof(Rare), typeof(Health)));
        manager.AddComponent<LocalTransform>(made);
        Assert.AreEqual(0f, manager.GetComponentData<LocalTransform>(made[5]).Scale);
        var all = manager.CreateEntityQuery(typeof(Health));
        manager.AddComponent(all, new ComponentTypeSet(typeof(Zombie), typeof(Speed)));
        manager.RemoveComponent<Zombie>(more);
        Assert.AreEqual((8, 10), (Count<Zombie>(), Count<Speed>()));
        manager.RemoveComponent(all, new ComponentTypeSet(new ComponentType[] { typeof(Zombie), typeof(Speed) }));
        var speeds = new NativeArray<Speed>(10, Allocator.Temp);
        speeds[9] = new Speed { Value = 2 };
        manager.AddComponentData(all, speeds);
        Assert.AreEqual(2f, all.ToEntityArray(Allocator.Temp).Length / 5f);
        Fails<ArgumentException>("1 elements", () => manager.AddComponentData(all, speeds.GetSubArray(0, 1)));
        manager.DestroyEntity(made);
        Assert.AreEqual(4, manager.GetAllEntities().Length);
        manager.DestroyEntity(manager.UniversalQuery);
        Assert.IsTrue(all.IsEmpty);
    }

    [Test]
    public void APrefabIsCopiedWithItsLinkedGroup()
    {
        Entity root = With(5), child = With(6);
        manager.AddComponent<Prefab>(root);
        manager.AddComponent<Prefab>(child);
        var group = manager.AddBuffer<LinkedEntityGroup>(root);
        group.Add(root);
        group.Add(child);
        var copy = manager.Instantiate(root);
        manager.Instantiate(root, 2, Allocator.Temp);
        manager.Instantiate(root, new NativeArray<Entity>(1, Allocator.Temp));
        Assert.AreEqual(8, Count<Health>());
        manager.SetEnabled(copy, false);
        Assert.AreEqual((6, false), (Count<Health>(), manager.IsEnabled(copy)));
    }

    [Test]
    public void QueriesFilter()
    {
        Entity a = With(1), b = With(2), c = With(3);
        manager.AddSharedComponent(a, new Team { Number = 1 });
        manager.AddSharedComponent(b, new Team { Number = 1 });
        manager.SetSharedComponent(b, new Team { Number = 2 });
        manager.AddComponent<Stunned>(b);
        manager.AddComponent<Stunned>(c);
        manager.SetComponentEnabled<Stunned>(c, false);
        Assert.IsFalse(manager.IsComponentEnabled(c, typeof(Stunned)));
        EntityQueryBuilder Start() => new EntityQueryBuilder(Allocator.Temp).WithAll<Health>();
        Assert.AreEqual(c, Start().WithDisabled<Stunned>().Build(manager).GetSingletonEntity());
        Assert.AreEqual(a, Start().WithAbsent<Stunned>().Build(manager).GetSingletonEntity());
        Assert.AreEqual(2, Start().WithNone<Stunned>().Build(manager).CalculateEntityCount());
        Assert.AreEqual(2, Start().WithPresent<Stunned>().Build(manager).CalculateChunkCount());
        Assert.AreEqual(2, manager.CreateEntityQuery(Start().WithAny<Stunned, Team>()).CalculateEntityCount());
        var stunned = Start().WithAll<Stunned>().Build(manager);
        Assert.AreEqual(2, stunned.CalculateEntityCountWithoutFiltering());
        Assert.IsTrue(stunned.Matches(b) && !stunned.Matches(c) && stunned.MatchesIgnoreFilter(c));
        var teams = Start().WithAll<Team>().Build(manager);
        teams.SetSharedComponentFilter(new Team { Number = 2 });
        Assert.IsTrue(teams.HasFilter() && teams.HasSingleton<Health>());
        teams.GetSingletonRW<Health>().ValueRW.Value += 10;
        Assert.IsTrue(teams.TryGetSingleton(out Health health));
        teams.SetSingleton(new Health { Value = health.Value + 1 });
        Assert.AreEqual(13, teams.GetSingleton<Health>().Value);
        teams.ResetFilter();
        Fails<InvalidOperationException>("2", () => teams.GetSingletonEntity());
        var values = teams.ToComponentDataArray<Health>(Allocator.Temp);
        values[0] = new Health { Value = 7 };
        teams.CopyFromComponentDataArray(values);
        Assert.AreEqual(7, manager.GetComponentData<Health>(a).Value);
        Assert.AreEqual(2, manager.GetSharedComponent<Team>(b).Number);
        manager.GetAllUniqueSharedComponents<Team>(out var unique, Allocator.Temp);
        Assert.AreEqual(new[] { 0, 1, 2 }, unique.AsArray().Reinterpret<int>());
        Fails<InvalidOperationException>("WithAll", () => teams.ToComponentDataArray<Speed>(Allocator.Temp));
        Fails<ArgumentException>("elements", () => teams.CopyFromComponentDataArray(values.GetSubArray(0, 1)));
        var described = new EntityQueryDesc { All = new ComponentType[] { typeof(Health) }, None = new ComponentType[] { typeof(Team) } };
        Assert.AreEqual(c, manager.CreateEntityQuery(described).GetSingletonEntity());
        var none = manager.CreateEntityQuery(typeof(Speed), ComponentType.Exclude<Team>());
        Assert.IsFalse(none.TryGetSingleton(out Speed _));
        Fails<InvalidOperationException>("Speed", () => none.GetSingleton<Speed>());
    }

    [Test]
    public void ABufferGrowsOutOfItsChunk()
    {
        var e = manager.CreateEntity();
        var path = manager.AddBuffer<Waypoint>(e);
        for (int i = 0; i < 5; i++) Assert.AreEqual(i, path.Add(new Waypoint { Value = i }));
        path.ElementAt(0).Value = 9;
        path.Insert(1, new Waypoint { Value = 8 });
        path.RemoveAt(2);
        path.RemoveAtSwapBack(2);
        CollectionAssert.AreEqual(new[] { 9, 8, 4, 3 }, path.Reinterpret<int>().ToNativeArray(Allocator.Temp));
        path.RemoveRange(0, 2);
        path.TrimExcess();
        Assert.AreEqual((2, 2), (path.Capacity, path.AsNativeArray().Length));
        Assert.Throws<IndexOutOfRangeException>(() => path[2] = default);
        manager.AddComponent<Zombie>(e);
        Fails<ObjectDisposedException>("structural change", () => path.Clear());
        Assert.AreEqual(4, manager.GetBuffer<Waypoint>(e, true)[0].Value);
    }

    [Test]
    public void ACleanupComponentOutlivesItsEntity()
    {
        var e = With(1);
        manager.AddComponentData(e, new Grave { Plot = 4 });
        manager.DestroyEntity(e);
        Assert.AreEqual((4, 0), (manager.GetComponentData<Grave>(e).Plot, Count<Health>()));
        manager.RemoveComponent<Grave>(e);
        Assert.IsFalse(manager.Exists(e));
    }

    [Test]
    public void ComponentsHoldObjectsAndContainers()
    {
        var e = manager.CreateEntity(typeof(Bag));
        Assert.IsFalse(manager.GetComponentData<Bag>(e).Items.IsCreated);
        manager.SetComponentData(e, new Bag { Items = new NativeList<int>(Allocator.Temp) { 4 } });
        manager.GetComponentData<Bag>(e).Items.Add(5);
        Assert.AreEqual(2, manager.CreateEntityQuery(typeof(Bag)).GetSingletonRW<Bag>().ValueRO.Items.Length);
        manager.AddComponentData(e, new Label { Text = "a" });
        manager.GetComponentData<Label>(e).Text += "b";
        Assert.AreEqual("ab", manager.GetComponentObject<Label>(e).Text);
    }

    [Test]
    public void SingletonsAreCreatedOnce()
    {
        var e = manager.CreateSingleton(new Health { Value = 2 }, "Settings");
        manager.CreateSingleton<Speed>();
        manager.CreateSingletonBuffer<Waypoint>();
        Assert.AreEqual("Settings", manager.GetName(e));
        Assert.IsTrue(manager.CreateEntityQuery(typeof(Waypoint)).GetSingletonBuffer<Waypoint>().IsEmpty);
        Fails<ArgumentException>("singleton", () => manager.CreateSingleton<Health>());
    }

    [Test]
    public void ACommandBufferWaitsForPlayback()
    {
        Entity old = With(1), doomed = With(2);
        using var ecb = new EntityCommandBuffer(Allocator.TempJob);
        Assert.IsTrue(ecb.IsEmpty && ecb.IsCreated);
        var made = ecb.CreateEntity(manager.CreateArchetype(typeof(Health)));
        ecb.SetComponent(made, new Health { Value = 9 });
        ecb.AddComponent<LocalTransform>(made);
        ecb.AddComponent(made, new ComponentTypeSet(typeof(Stunned), typeof(Zombie)));
        ecb.SetComponentEnabled<Stunned>(made, false);
        ecb.AddBuffer<Waypoint>(made).Add(new Waypoint { Value = 1 });
        ecb.AppendToBuffer(made, new Waypoint { Value = 2 });
        ecb.AddSharedComponent(made, new Team { Number = 3 });
        ecb.AddComponent(made, new Label { Text = "new" });
        ecb.Instantiate(old, new NativeArray<Entity>(2, Allocator.Temp));
        ecb.AsParallelWriter().DestroyEntity(0, doomed);
        ecb.AddComponent<Speed>(manager.CreateEntityQuery(typeof(Health)), EntityQueryCaptureMode.AtPlayback);
        ecb.RemoveComponent<Speed>(new NativeArray<Entity>(new[] { old }, Allocator.Temp));
        Assert.AreEqual(2, Count<Health>());
        ecb.Playback(manager);
        Assert.AreEqual((4, 3, 0), (Count<Health>(), Count<Speed>(), Count<Stunned>()));
        var real = manager.CreateEntityQuery(typeof(Zombie)).GetSingletonEntity();
        Assert.AreEqual(2, manager.GetBuffer<Waypoint>(real).Length);
        Assert.AreEqual(0f, manager.GetComponentData<LocalTransform>(real).Scale);
        Assert.Throws<InvalidOperationException>(() => ecb.Playback(manager));
        Assert.Throws<ArgumentException>(() => manager.GetComponentData<Health>(made));
    }

    [Test]
    public void ABlobHoldsArraysAndText()
    {
        using var builder = new BlobBuilder(Allocator.Temp);
        Fails<InvalidOperationException>("root", () => builder.CreateBlobAssetReference<Table>(Allocator.Persistent));
        ref var root = ref builder.ConstructRoot<Table>();
        var numbers = builder.Allocate(ref root.Numbers, 3);
        for (int i = 0; i < numbers.Length; i++) numbers[i] = i * i;
        builder.AllocateString(ref root.Name, "squares");
        var rows = builder.Allocate(ref root.Rows, 2);
        builder.Construct(ref rows[1], 7, 8);
        var blob = builder.CreateBlobAssetReference<Table>(Allocator.Persistent);
        var e = manager.CreateSingleton(new Loot { Table = blob });
        ref var table = ref manager.GetComponentData<Loot>(e).Table.Value;
        Assert.AreEqual(new[] { 0, 1, 4 }, table.Numbers.ToArray());
        Assert.AreEqual(("squares", 0, 8), (table.Name.ToString(), table.Rows[0].Length, table.Rows[1][1]));
        Assert.IsTrue(blob != BlobAssetReference<Table>.Null && blob == manager.GetComponentData<Loot>(e).Table);
        blob.Dispose();
        Fails<InvalidOperationException>("disposed", () => _ = blob.Value.Numbers.Length);
        Assert.AreEqual(5, BlobAssetReference<int>.Create(5).Value);
    }

    [Test]
    public void AChunkComponentBelongsToTheChunk()
    {
        Entity a = With(1), b = With(2);
        var all = manager.CreateEntityQuery(typeof(Health));
        manager.AddChunkComponentData(all, new Health { Value = 50 });
        var chunks = new EntityQueryBuilder(Allocator.Temp).WithAllChunkComponentRW<Health>().Build(manager);
        new SumJob { Healths = manager.GetComponentTypeHandle<Health>(false) }.Schedule(chunks, default);
        Assert.AreEqual((53, 2), (manager.GetChunkComponentData<Health>(b).Value, manager.GetComponentData<Health>(b).Value));
        var before = manager.GetChunk(a);
        var twin = manager.Instantiate(a);
        Assert.IsTrue(before == manager.GetChunk(twin) && !(before != manager.GetChunk(a)));
        manager.DestroyEntity(twin);
        manager.SetChunkComponentData(manager.GetChunk(a), new Health { Value = 9 });
        Assert.IsTrue(manager.RemoveChunkComponent<Health>(a) && !manager.HasChunkComponent<Health>(a));
        Assert.IsTrue(manager.AddChunkComponentData<Health>(a));
        Assert.AreEqual(9, manager.GetChunkComponentData<Health>(manager.GetChunk(a)).Value);
        manager.RemoveChunkComponentData<Health>(all);
        Assert.IsTrue(manager.CreateEntityQuery(ComponentType.ChunkComponent<Health>()).IsEmpty);
    }

    [Test]
    public void ComponentTypesDescribeThemselves()
    {
        var type = ComponentType.ReadWrite<Stunned>();
        Assert.IsTrue(type.IsEnableable && !type.IsBuffer && !type.IsZeroSized && type == typeof(Stunned));
        Assert.AreEqual(ComponentType.AccessMode.ReadOnly, ComponentType.ReadOnly(typeof(Health)).AccessModeType);
        var copy = type;
        copy.AccessModeType = ComponentType.AccessMode.Exclude;
        Assert.IsTrue(copy != type);
        var hash = new Unity.Entities.Hash128("000102030405060708090a0b0c0d0e0f");
        Assert.IsTrue(hash.IsValid && hash != default(Unity.Entities.Hash128) && hash.ToString().EndsWith("0f"));
        Assert.Throws<ArgumentException>(() => new Unity.Entities.Hash128("xyz"));
    }
}
