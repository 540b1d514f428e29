using System;
using System.Collections;
using NUnit.Framework;
using Unity.Burst;
using Unity.Collections;
using Unity.Core;
using Unity.Entities;
using Unity.Mathematics;
using Unity.Transforms;
using UnityEngine.TestTools;

public struct Health : IComponentData { public int Value; }
public struct Velocity : IComponentData { public float3 Value; }
public struct Stunned : IComponentData, IEnableableComponent { public int Frames; }
public struct Team : ISharedComponentData { public int Number; }
public struct Hit : IBufferElementData, IEnableableComponent { public int Damage; }
public struct Score : IComponentData { public int Value; }
public struct Bag : IComponentData { public NativeList<int> Items; public int Opened; }
public class Label : IComponentData { public string Text; }

public static class Diary { public static string Text = ""; }

[BurstCompile]
public partial struct MoveSystem : ISystem
{
    [BurstCompile]
    public void OnUpdate(ref SystemState state)
    {
        foreach (var (transform, velocity) in
            SystemAPI.Query<RefRW<LocalTransform>, RefRO<Velocity>>().WithAll<Simulate>().WithNone<Stunned>())
            transform.ValueRW.Position += velocity.ValueRO.Value * SystemAPI.Time.DeltaTime;
    }
}

[UpdateAfter(typeof(MoveSystem))]
public partial struct DeathSystem : ISystem
{
    public void OnUpdate(ref SystemState state)
    {
        var ecb = SystemAPI.GetSingleton<EndSimulationEntityCommandBufferSystem.Singleton>()
            .CreateCommandBuffer(state.WorldUnmanaged);
        foreach (var (health, hits, entity) in SystemAPI.Query<RefRW<Health>, DynamicBuffer<Hit>>().WithEntityAccess())
        {
            foreach (var hit in hits) health.ValueRW.Value -= hit.Damage;
            hits.Clear();
            if (health.ValueRO.Value <= 0) ecb.DestroyEntity(entity);
        }
        foreach (var (stun, bit) in SystemAPI.Query<RefRW<Stunned>, EnabledRefRW<Stunned>>())
            bit.ValueRW = --stun.ValueRW.Frames > 0;
    }
}

public partial struct PausingSystem : ISystem, ISystemStartStop
{
    public int Updates;
    public void OnCreate(ref SystemState state) => state.RequireForUpdate<Score>();
    public void OnStartRunning(ref SystemState state) => Diary.Text += "(";
    public void OnUpdate(ref SystemState state) => Diary.Text += ++Updates;
    public void OnStopRunning(ref SystemState state) => Diary.Text += ")";
    public void OnDestroy(ref SystemState state) => Diary.Text += ".";
}

[DisableAutoCreation] public partial class OwnGroup : ComponentSystemGroup { }
[DisableAutoCreation] public partial class OwnPlayback : EntityCommandBufferSystem { }

[DisableAutoCreation, UpdateInGroup(typeof(OwnGroup), OrderLast = true), CreateBefore(typeof(Second))]
public partial class Third : SystemBase
{
    protected override void OnCreate() => Diary.Text += "C";
    protected override void OnUpdate() => Diary.Text += "c";
}

[DisableAutoCreation, UpdateInGroup(typeof(OwnGroup)), CreateAfter(typeof(First))]
public partial class Second : SystemBase
{
    protected override void OnCreate() => Diary.Text += "B";
    protected override void OnUpdate() => Diary.Text += "b";
}

[DisableAutoCreation, UpdateInGroup(typeof(OwnGroup)), UpdateBefore(typeof(Second))]
public partial class First : SystemBase
{
    protected override void OnCreate() => Diary.Text += "A";
    protected override void OnUpdate() => Diary.Text += "a";
}

[DisableAutoCreation]
public partial struct ChangeSystem : ISystem
{
    public void OnUpdate(ref SystemState state)
    {
        foreach (var health in SystemAPI.Query<Health>().WithChangeFilter<Health>()) Diary.Text += health.Value;
        foreach (var (health, team) in SystemAPI.Query<Health, Team>().WithSharedComponentFilter(new Team { Number = 2 }))
            Diary.Text += $"t{team.Number}";
        Diary.Text += ";";
    }
}

[DisableAutoCreation, RequireMatchingQueriesForUpdate]
public partial struct MatchingSystem : ISystem
{
    public void OnUpdate(ref SystemState state)
    {
        Diary.Text += "u";
        foreach (var health in SystemAPI.Query<RefRO<Health>>()) Diary.Text += health.ValueRO.Value;
    }
}

[BurstCompile]
public partial struct ExistsJob : IJobEntity
{
    [ReadOnly] public EntityStorageInfoLookup Storage;
    void Execute(Entity entity, ref Score score) => score.Value += Storage.Exists(entity) && !Storage.Exists(default) ? 1 : 9;
}

[DisableAutoCreation, RequireMatchingQueriesForUpdate]
public partial struct ManyQueriesSystem : ISystem
{
    public void OnUpdate(ref SystemState state)
    {
        Diary.Text += SystemAPI.HasSingleton<Velocity>() ? "v" : "";
        Diary.Text += SystemAPI.QueryBuilder().WithAll<Health>().Build().CalculateEntityCount();
        new ExistsJob { Storage = SystemAPI.GetEntityStorageInfoLookup() }.ScheduleParallel();
    }
}

[DisableAutoCreation]
public partial struct CarelessSystem : ISystem
{
    public void OnUpdate(ref SystemState state)
    {
        foreach (var (_, entity) in SystemAPI.Query<RefRO<Health>>().WithEntityAccess())
            state.EntityManager.DestroyEntity(entity);
    }
}

[DisableAutoCreation]
public partial class ApiSystem : SystemBase
{
    protected override void OnCreate() =>
        RequireAnyForUpdate(GetEntityQuery(typeof(Velocity)), SystemAPI.QueryBuilder().WithAllRW<Health>().Build());

    protected override void OnUpdate()
    {
        var e = SystemAPI.GetSingletonEntity<Health>();
        SystemAPI.SetComponent(e, new Health { Value = 1 });
        SystemAPI.GetComponentRW<Health>(e).ValueRW.Value++;
        SystemAPI.GetSingletonRW<Health>().ValueRW.Value++;
        SystemAPI.SetSingleton(new Health { Value = SystemAPI.GetComponentRO<Health>(e).ValueRO.Value + 1 });
        Assert.IsTrue(SystemAPI.TryGetSingleton(out Health health) && health.Value == 4 && SystemAPI.Exists(e));
        Assert.IsFalse(SystemAPI.TryGetSingleton(out Score _) || SystemAPI.TryGetSingletonEntity<Score>(out _));
        Assert.IsFalse(SystemAPI.TryGetComponent(e, out Score _) || SystemAPI.TryGetSingletonRW<Score>(out _));
        SystemAPI.SetComponentEnabled<Stunned>(e, false);
        Assert.IsTrue(SystemAPI.HasComponent<Stunned>(e) && !SystemAPI.IsComponentEnabled<Stunned>(e));
        SystemAPI.GetBuffer<Hit>(e).Add(new Hit { Damage = 6 });

        var healths = SystemAPI.GetComponentLookup<Health>();
        healths.Update(this);
        healths[e] = new Health { Value = healths[e].Value + 1 };
        healths.GetRefRW(e).ValueRW.Value++;
        Assert.IsTrue(healths.TryGetComponent(e, out health) && health.Value == 6 && healths.EntityExists(e));
        Assert.IsTrue(healths.DidChange(e, LastSystemVersion));
        Assert.IsFalse(GetComponentLookup<Score>(true).TryGetComponent(e, out _));
        Assert.IsFalse(GetComponentLookup<Score>(true).GetRefROOptional(e).IsValid);
        var hits = SystemAPI.GetBufferLookup<Hit>();
        Assert.IsTrue(hits.TryGetBuffer(e, out var buffer) && buffer[0].Damage == 6 && hits.IsBufferEnabled(e));
        var readOnly = SystemAPI.GetComponentLookup<Health>(true);
        Fixture.Fails<InvalidOperationException>("read-only", () => readOnly[e] = default);

        foreach (var (bag, label) in SystemAPI.Query<RefRW<Bag>, Label>())
        {
            bag.ValueRW.Opened++;
            label.Text = "seen";
        }
        SystemAPI.GetSingletonRW<Bag>().ValueRW.Opened++;
        foreach (var bag in SystemAPI.Query<Bag>()) Assert.AreEqual(2, bag.Opened);
        Assert.AreEqual("seen", SystemAPI.ManagedAPI.GetSingleton<Label>().Text);
        Enabled = false;
    }
}

public class SystemTests : Fixture
{
    [Test]
    public void AWorldsClockCanBeSet()
    {
        var e = manager.CreateEntity(typeof(LocalTransform));
        manager.AddComponentData(e, new Velocity { Value = new float3(2, 0, 0) });
        var resting = manager.Instantiate(e);
        manager.SetComponentEnabled<Simulate>(resting, false);
        Assert.IsTrue(manager.IsComponentEnabled<Simulate>(e));
        world.SetTime(new TimeData(10, 0.25f));
        Update<MoveSystem>();
        world.GetOrCreateSystemManaged<SimulationSystemGroup>().AddSystemToUpdateList(world.GetExistingSystem<MoveSystem>());
        world.Update();
        Near(new float3(1, 0, 0), manager.GetComponentData<LocalTransform>(e).Position);
        Near(0, manager.GetComponentData<LocalTransform>(resting).Position);
        Assert.AreEqual(10, world.Time.ElapsedTime);
    }

    [Test]
    public void ASystemStartsAndStops()
    {
        Update<PausingSystem>();
        var score = manager.CreateSingleton<Score>();
        Update<PausingSystem>();
        Update<PausingSystem>();
        var handle = world.GetExistingSystem<PausingSystem>();
        Assert.AreEqual(2, world.Unmanaged.GetUnsafeSystemRef<PausingSystem>(handle).Updates);
        Assert.Throws<ArgumentException>(() => world.Unmanaged.GetUnsafeSystemRef<MoveSystem>(handle));
        Assert.IsTrue(world.Unmanaged.ResolveSystemStateRef(handle).ShouldRunSystem());
        world.Unmanaged.GetExistingSystemState<PausingSystem>().Enabled = false;
        Update<PausingSystem>();
        world.DestroySystem(handle);
        Assert.AreEqual("(12).", Diary.Text);
        Assert.IsTrue(world.GetExistingSystem<PausingSystem>() == SystemHandle.Null);
    }

    [Test]
    public void AGroupOrdersItsMembers()
    {
        DefaultWorldInitialization.AddSystemsToRootLevelSystemGroups(world, typeof(Second), typeof(Third), typeof(First));
        world.Update();
        world.GetExistingSystemManaged<OwnGroup>().RemoveSystemFromUpdateList(world.GetExistingSystemManaged<Third>());
        world.Update();
        Assert.AreEqual("CABabcab", Diary.Text);
    }

    [Test]
    public void ACommandBufferSystemOwnsItsBuffers()
    {
        var playback = world.CreateSystemManaged<OwnPlayback>();
        var ecb = playback.CreateCommandBuffer();
        ecb.AddComponent<Score>(ecb.CreateEntity());
        Fails<InvalidOperationException>("Playback", () => ecb.Playback(manager));
        playback.Update();
        Assert.AreEqual(1, Count<Score>());
    }

    [Test]
    public void FiltersSkipChunks()
    {
        var e = manager.CreateSingleton(new Health { Value = 1 });
        Update<ChangeSystem>();
        Update<ChangeSystem>();
        manager.SetComponentData(e, new Health { Value = 2 });
        manager.AddSharedComponent(e, new Team { Number = 2 });
        Update<ChangeSystem>();
        Assert.AreEqual("1;;2t2;", Diary.Text);
    }

    [Test]
    public void ASystemCanWaitForItsOwnQueries()
    {
        Update<MatchingSystem>();
        manager.CreateSingleton(new Health { Value = 1 });
        Update<MatchingSystem>();
        Assert.AreEqual("u1", Diary.Text);
    }

    [Test]
    public void AnyOneQueryLetsASystemRun()
    {
        foreach (var type in new ComponentType[] { typeof(Stunned), typeof(Velocity), typeof(Health) })
        {
            var e = manager.CreateEntity(type);
            Update<ManyQueriesSystem>();
            manager.DestroyEntity(e);
        }
        var scorer = manager.CreateSingleton<Score>();
        Update<ManyQueriesSystem>();
        Assert.AreEqual(("v010", 1), (Diary.Text, manager.GetComponentData<Score>(scorer).Value));
    }

    [Test]
    public void AStructuralChangeInALoopIsRefused()
    {
        manager.CreateSingleton<Health>();
        Fails<InvalidOperationException>("EntityCommandBuffer", () => Update<CarelessSystem>());
    }

    [Test]
    public void SystemApiReachesComponents()
    {
        Update<ApiSystem>();
        var e = manager.CreateEntity(typeof(Health), typeof(Stunned), typeof(Hit), typeof(Bag));
        manager.AddComponentObject(e, new Label());
        Update<ApiSystem>();
        Assert.IsFalse(world.GetExistingSystemManaged<ApiSystem>().Enabled);
    }

    [Test]
    public void ASystemHasAnEntityOfItsOwn()
    {
        var system = world.CreateSystem<MoveSystem>();
        manager.AddComponentData(system, new Score { Value = 4 });
        manager.AddComponentData(system, new Label { Text = "own" });
        Assert.AreEqual((4, "own"), (manager.GetComponentData<Score>(system).Value, manager.GetComponentData<Label>(system).Text));
        Assert.AreEqual("own", manager.CreateEntityQuery(typeof(Label)).GetSingleton<Label>().Text);
    }

    [UnityTest]
    public IEnumerator TheDefaultWorldRunsEverySystem()
    {
        var game = World.DefaultGameObjectInjectionWorld.EntityManager;
        var e = game.CreateEntity(typeof(LocalToWorld));
        game.AddComponentData(e, LocalTransform.Identity);
        game.AddComponentData(e, new Velocity { Value = new float3(60, 0, 0) });
        game.AddComponentData(e, new Stunned { Frames = 2 });
        game.AddComponentData(e, new Health { Value = 5 });
        game.AddBuffer<Hit>(e);
        var child = game.CreateEntity(typeof(LocalToWorld));
        game.AddComponentData(child, LocalTransform.FromPosition(0, 1, 0));
        game.AddComponentData(child, new Parent { Value = e });
        for (int i = 0; i < 5; i++) yield return null;
        Near(new float3(3, 1, 0), game.GetComponentData<LocalToWorld>(child).Position);
        Assert.AreEqual(child, game.GetBuffer<Child>(e)[0].Value);
        game.GetBuffer<Hit>(e).Add(new Hit { Damage = 5 });
        yield return null;
        Assert.IsFalse(game.HasComponent<Health>(e));
    }
}
