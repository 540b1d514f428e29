using Unity.Burst.Intrinsics;
using Unity.Burst;
using Unity.Collections;
using Unity.Entities;
using Unity.Jobs;
using Unity.Mathematics;
using Unity.Transforms;
using Debug = UnityEngine.Debug;

struct Health : IComponentData { public int Value; }
struct Armour : IComponentData { public int Value; }
struct Awake : IComponentData, IEnableableComponent { }
struct Team : ISharedComponentData { public int Id; }
struct Hit : IBufferElementData { public int Amount; }

[BurstCompile]
struct Damage : IJobChunk
{
    public ComponentTypeHandle<Health> Healths;
    [ReadOnly] public ComponentTypeHandle<Armour> Armours;
    public ComponentTypeHandle<Awake> Awakes;
    public BufferTypeHandle<Hit> Hits;
    public EntityTypeHandle Entities;
    public SharedComponentTypeHandle<Team> Teams;
    public uint Since;

    public void Execute(in ArchetypeChunk chunk, int index, bool useEnabledMask, in v128 mask)
    {
        var healths = chunk.GetNativeArray(ref Healths);
        var armours = chunk.GetNativeArray(ref Armours);
        var entities = chunk.GetNativeArray(Entities);
        var hits = chunk.GetBufferAccessor(ref Hits);
        var awake = chunk.GetEnabledMask(ref Awakes);
        var rows = new ChunkEntityEnumerator(useEnabledMask, mask, chunk.Count);
        while (rows.NextEntityIndex(out int i))
        {
            int armour = chunk.Has(ref Armours) ? armours[i].Value : 0;
            healths[i] = new Health { Value = healths[i].Value - 10 + armour };
            hits[i].Add(new Hit { Amount = entities[i].Index });
            if (healths[i].Value < 0) awake[i] = false;
        }
        int team = chunk.GetSharedComponent(Teams).Id;
        bool changed = chunk.DidChange(ref Healths, Since);
        Debug.Log($"chunk {index}: {chunk.Count} of {chunk.Capacity}, team {team}, mask {mask.UInt0}, {changed}");
    }
}

[BurstCompile]
struct Count : IJobParallelFor
{
    [ReadOnly] public NativeArray<ArchetypeChunk> Chunks;
    [ReadOnly] public ComponentTypeHandle<Health> Healths;
    public NativeArray<int> Sums;

    public void Execute(int i)
    {
        foreach (var health in Chunks[i].GetNativeArray(ref Healths)) Sums[i] += health.Value;
    }
}

[BurstCompile, WithAll(typeof(Armour)), WithOptions(EntityQueryOptions.IgnoreComponentEnabledState)]
partial struct Show : IJobEntity
{
    void Execute(Health health, in Team team, EnabledRefRO<Awake> awake, DynamicBuffer<Hit> hits) =>
        Debug.Log($"{health.Value} team {team.Id} awake {awake.ValueRO} hits {hits.Length}");
}

[BurstCompile]
partial struct Total : IJobEntity
{
    public NativeReference<int> Sum;
    void Execute(in Health health) => Sum.Value += health.Value;
}

partial struct Game : ISystem
{
    public void OnCreate(ref SystemState state)
    {
        var manager = state.EntityManager;
        for (int i = 0; i < 6; i++)
        {
            var entity = manager.CreateEntity(typeof(Awake), typeof(Hit));
            manager.AddComponentData(entity, new Health { Value = i * 5 });
            manager.AddSharedComponent(entity, new Team { Id = 7 });
            if (i % 2 == 1) manager.AddComponentData(entity, new Armour { Value = 2 });
            manager.SetComponentEnabled<Awake>(entity, i != 3);
        }
    }

    [BurstCompile]
    public void OnUpdate(ref SystemState state)
    {
        var query = SystemAPI.QueryBuilder().WithAllRW<Health, Hit>().WithAll<Awake, Team>().Build();
        state.Dependency = new Damage
        {
            Healths = SystemAPI.GetComponentTypeHandle<Health>(),
            Armours = SystemAPI.GetComponentTypeHandle<Armour>(true),
            Awakes = SystemAPI.GetComponentTypeHandle<Awake>(),
            Hits = SystemAPI.GetBufferTypeHandle<Hit>(),
            Entities = SystemAPI.GetEntityTypeHandle(),
            Teams = SystemAPI.GetSharedComponentTypeHandle<Team>(),
            Since = state.LastSystemVersion,
        }.ScheduleParallel(query, state.Dependency);
        new Show().Run();

        var chunks = query.ToArchetypeChunkArray(Allocator.TempJob);
        var sums = new NativeArray<int>(chunks.Length, Allocator.TempJob);
        var healths = SystemAPI.GetComponentTypeHandle<Health>(true);
        new Count { Chunks = chunks, Healths = healths, Sums = sums }.Schedule(chunks.Length, 1).Complete();
        var sum = new NativeReference<int>(Allocator.TempJob);
        new Total { Sum = sum }.Run(query);
        Debug.Log($"{sums[0]} {sums[1]} {sum.Value}");
        chunks.Dispose();
        sums.Dispose();
        sum.Dispose();
    }
}
