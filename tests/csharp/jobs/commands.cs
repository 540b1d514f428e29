using Unity.Burst;
using Unity.Collections;
using Unity.Entities;
using Unity.Jobs;
using Unity.Mathematics;
using Unity.Transforms;
using Debug = UnityEngine.Debug;

struct Health : IComponentData { public int Value; }
struct Dead : IComponentData { }
struct Stunned : IComponentData, IEnableableComponent { }
struct Hit : IBufferElementData { public int Amount; }
struct Team : ISharedComponentData { public int Id; }

[BurstCompile]
partial struct Bury : IJobEntity
{
    public EntityCommandBuffer.ParallelWriter Commands;
    public Entity Prefab;

    void Execute([ChunkIndexInQuery] int key, Entity entity, in Health health)
    {
        if (health.Value == 0) Commands.DestroyEntity(key, entity);
        if (health.Value == 1) Commands.AddComponent<Dead>(key, entity);
        if (health.Value == 2) Commands.SetComponentEnabled<Stunned>(key, entity, false);
        if (health.Value == 3)
        {
            var copy = Commands.Instantiate(key, Prefab);
            Commands.SetComponent(key, copy, new Health { Value = 30 });
            Commands.AddComponent(key, copy, LocalTransform.FromPosition(1, 2, 3));
            Commands.AppendToBuffer(key, copy, new Hit { Amount = 7 });
        }
        if (health.Value == 4) Commands.RemoveComponent<Stunned>(key, entity);
    }
}

[BurstCompile]
struct Spawn : IJob
{
    public EntityCommandBuffer Commands;
    public EntityArchetype Archetype;

    public void Execute()
    {
        var first = Commands.CreateEntity(Archetype);
        Commands.SetComponent(first, new Health { Value = 40 });
        Commands.AddSharedComponent(first, new Team { Id = 2 });
    }
}

[BurstCompile]
struct SpawnWithBuffer : IJob
{
    public EntityCommandBuffer Commands;

    public void Execute()
    {
        var second = Commands.CreateEntity();
        Commands.AddComponent(second, new Health { Value = 50 });
        Commands.AddComponent<Dead>(second);
        var hits = Commands.AddBuffer<Hit>(second);
        for (int i = 0; i < 40; i++) hits.Add(new Hit { Amount = i });
    }
}

partial struct Game : ISystem
{
    Entity prefab;
    EntityArchetype archetype;

    public void OnCreate(ref SystemState state)
    {
        archetype = state.EntityManager.CreateArchetype(typeof(Health), typeof(Stunned));
        for (int i = 0; i < 6; i++)
            state.EntityManager.SetComponentData(state.EntityManager.CreateEntity(archetype), new Health { Value = i });
        prefab = state.EntityManager.CreateEntity(typeof(Prefab), typeof(Health), typeof(Hit));
    }

    [BurstCompile]
    public void OnUpdate(ref SystemState state)
    {
        var late = SystemAPI.GetSingleton<EndSimulationEntityCommandBufferSystem.Singleton>();
        var commands = late.CreateCommandBuffer(state.WorldUnmanaged);
        new Bury { Commands = commands.AsParallelWriter(), Prefab = prefab }.ScheduleParallel();
        state.Dependency = new Spawn { Commands = commands, Archetype = archetype }.Schedule(state.Dependency);
        state.Dependency = new SpawnWithBuffer { Commands = commands }.Schedule(state.Dependency);
        state.CompleteDependency();
        foreach (var (health, entity) in SystemAPI.Query<RefRO<Health>>().WithEntityAccess())
        {
            if (health.ValueRO.Value == 5) commands.SetComponent(entity, new Health { Value = 55 });
        }
    }
}

[UpdateInGroup(typeof(PresentationSystemGroup))]
partial struct Report : ISystem
{
    [BurstCompile]
    public void OnUpdate(ref SystemState state)
    {
        foreach (var (health, entity) in SystemAPI.Query<Health>().WithEntityAccess())
        {
            bool stunned = SystemAPI.HasComponent<Stunned>(entity) && SystemAPI.IsComponentEnabled<Stunned>(entity);
            int hits = SystemAPI.HasBuffer<Hit>(entity) ? SystemAPI.GetBuffer<Hit>(entity).Length : -1;
            Debug.Log($"{health.Value} dead {SystemAPI.HasComponent<Dead>(entity)} stunned {stunned} hits {hits}");
        }
    }
}
