// An outbreak, one archetype to another.
// Watch the chunks in the inspector.
using Unity.Burst;
using Unity.Collections;
using Unity.Entities;
using Unity.Mathematics;
using Unity.Transforms;

struct Walk : IComponentData { public float3 Velocity; }
struct Human : IComponentData { }
struct Zombie : IComponentData { }

partial struct OutbreakSystem : ISystem
{
    public void OnCreate(ref SystemState state)
    {
        var manager = state.EntityManager;
        manager.CreateEntity(
            typeof(LocalTransform), typeof(Walk), typeof(Zombie));
        var human = manager.CreateArchetype(
            typeof(LocalTransform), typeof(Walk), typeof(Human));
        manager.CreateEntity(human, 2000);
        new ScatterJob().Run();
    }

    public void OnUpdate(ref SystemState state)
    {
        var infested =
            new NativeArray<bool>(Grid.Side * Grid.Side, Allocator.TempJob);
        var commands = SystemAPI
            .GetSingleton<EndSimulationEntityCommandBufferSystem.Singleton>()
            .CreateCommandBuffer(state.WorldUnmanaged);
        new WalkJob { DeltaTime = SystemAPI.Time.DeltaTime }.ScheduleParallel();
        new MarkJob { Infested = infested }.Schedule();
        new BiteJob { Infested = infested, Commands = commands }.Schedule();
        state.Dependency = infested.Dispose(state.Dependency);
    }
}

static class Grid
{
    public const int Side = 144;

    public static int Cell(float3 position) =>
        (int)(position.x * 3 + Side / 2) * Side
        + (int)(position.z * 3 + Side / 2);
}

[BurstCompile]
partial struct WalkJob : IJobEntity
{
    public float DeltaTime;

    void Execute(ref LocalTransform transform, ref Walk walk)
    {
        transform.Position += walk.Velocity * DeltaTime;
        if (math.length(transform.Position) > 20)
            walk.Velocity = transform.Position * -0.1f;
    }
}

[BurstCompile]
[WithAll(typeof(Zombie))]
partial struct MarkJob : IJobEntity
{
    public NativeArray<bool> Infested;

    void Execute(in LocalTransform transform) =>
        Infested[Grid.Cell(transform.Position)] = true;
}

[BurstCompile]
[WithAll(typeof(Human))]
partial struct BiteJob : IJobEntity
{
    [ReadOnly] public NativeArray<bool> Infested;
    public EntityCommandBuffer Commands;

    void Execute(Entity human, in LocalTransform transform)
    {
        if (!Infested[Grid.Cell(transform.Position)])
            return;
        Commands.RemoveComponent<Human>(human);
        Commands.AddComponent<Zombie>(human);
    }
}

[BurstCompile]
partial struct ScatterJob : IJobEntity
{
    void Execute([EntityIndexInQuery] int index,
        ref LocalTransform transform, ref Walk walk)
    {
        var random = Random.CreateFromIndex((uint)index);
        float2 place =
            random.NextFloat2Direction() * 20 * math.sqrt(random.NextFloat());
        float2 way = random.NextFloat2Direction() * 2;
        transform = LocalTransform.FromPosition(place.x, 0, place.y);
        walk.Velocity = new float3(way.x, 0, way.y);
    }
}
