using Unity.Burst;
using Unity.Collections;
using Unity.Entities;
using Unity.Jobs;
using Unity.Mathematics;
using Unity.Transforms;
using Debug = UnityEngine.Debug;

struct Health : IComponentData { public int Value; }
struct Target : IComponentData { public Entity Value; }
struct Shield : IComponentData, IEnableableComponent { public int Value; }
struct Hit : IBufferElementData { public int Amount; }

[BurstCompile]
partial struct Attack : IJobEntity
{
    public ComponentLookup<Health> Healths;
    public ComponentLookup<Shield> Shields;
    public BufferLookup<Hit> Hits;

    void Execute(in Target target)
    {
        if (!Healths.EntityExists(target.Value) || !Healths.TryGetComponent(target.Value, out var health)) return;
        health.Value -= 10;
        Healths[target.Value] = health;
        Healths.GetRefRW(target.Value).ValueRW.Value -= 1;
        var shield = Shields.GetRefRWOptional(target.Value);
        if (shield.IsValid && Shields.IsComponentEnabled(target.Value))
        {
            shield.ValueRW.Value += Healths.GetRefRO(target.Value).ValueRO.Value;
            Shields.SetComponentEnabled(target.Value, false);
        }
        if (Hits.TryGetBuffer(target.Value, out var hits)) hits.Add(new Hit { Amount = health.Value });
    }
}

[BurstCompile]
partial struct Tidy : IJobEntity
{
    void Execute(ref DynamicBuffer<Hit> hits, ref Health health)
    {
        for (int i = 0; i < 20; i++) hits.Add(new Hit { Amount = i });
        hits.ElementAt(0).Amount *= 2;
        hits.Insert(1, new Hit { Amount = -5 });
        hits.RemoveAt(2);
        hits.RemoveAtSwapBack(3);
        hits.RemoveRange(5, 10);
        foreach (var hit in hits) health.Value += hit.Amount;
    }
}

[BurstCompile]
partial struct Reread : IJobEntity
{
    void Execute(in DynamicBuffer<Hit> hits)
    {
        var amounts = hits.Reinterpret<int>();
        var copy = hits.ToNativeArray(Allocator.Temp);
        Debug.Log($"{amounts[1]} {copy[0].Amount} {hits.AsNativeArray().Length} {hits.IsEmpty} {hits.IsCreated}");
    }
}

[BurstCompile, WithPresent(typeof(Shield))]
partial struct Recharge : IJobEntity
{
    void Execute(EnabledRefRW<Shield> enabled, RefRW<Shield> shield)
    {
        enabled.ValueRW = !enabled.ValueRO;
        shield.ValueRW.Value++;
    }
}

partial struct Game : ISystem
{
    public void OnCreate(ref SystemState state)
    {
        var manager = state.EntityManager;
        var victim = manager.CreateEntity(typeof(Health), typeof(Shield), typeof(Hit));
        manager.SetComponentData(victim, new Health { Value = 100 });
        foreach (var target in new[] { victim, Entity.Null, victim, manager.CreateEntity() })
            manager.AddComponentData(manager.CreateEntity(), new Target { Value = target });
    }

    [BurstCompile]
    public void OnUpdate(ref SystemState state)
    {
        new Attack
        {
            Healths = SystemAPI.GetComponentLookup<Health>(),
            Shields = SystemAPI.GetComponentLookup<Shield>(),
            Hits = SystemAPI.GetBufferLookup<Hit>(),
        }.Schedule();
        new Tidy().ScheduleParallel();
        new Reread().Schedule();
        new Recharge().Run();
        foreach (var (health, shield, hits) in SystemAPI.Query<RefRO<Health>, RefRO<Shield>, DynamicBuffer<Hit>>())
            Debug.Log($"{health.ValueRO.Value} {shield.ValueRO.Value} {hits.Length}");
    }
}
