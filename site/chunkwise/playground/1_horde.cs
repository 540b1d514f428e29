// A horde on a survivor's heels.
// Try a larger Count, or a sharper Turn.
using Unity.Burst;
using Unity.Entities;
using Unity.Mathematics;
using Unity.Transforms;

struct Survivor : IComponentData { }

struct Zombie : IComponentData
{
    public float Speed;
    public float3 Velocity;
}

[BurstCompile]
partial struct ChaseJob : IJobEntity
{
    const float Turn = 1.2f;
    public float3 Target;
    public float DeltaTime;

    void Execute(ref LocalTransform transform, ref Zombie zombie)
    {
        var way = math.normalizesafe(Target - transform.Position);
        var change = way * zombie.Speed - zombie.Velocity;
        zombie.Velocity += change * Turn * DeltaTime;
        transform.Position += zombie.Velocity * DeltaTime;
    }
}

partial struct ChaseSystem : ISystem
{
    const int Count = 2000;

    public void OnCreate(ref SystemState state)
    {
        var manager = state.EntityManager;
        manager.CreateEntity(typeof(LocalTransform), typeof(Survivor));
        var zombie =
            manager.CreateArchetype(typeof(LocalTransform), typeof(Zombie));
        manager.CreateEntity(zombie, Count);
        new ScatterJob().Run();
    }

    public void OnUpdate(ref SystemState state)
    {
        var angle = 0.7f * (float)SystemAPI.Time.ElapsedTime;
        var target =
            new float3(24 * math.sin(angle), 0, 14 * math.sin(2 * angle));
        var survivor = SystemAPI.GetSingletonEntity<Survivor>();
        SystemAPI.SetComponent(survivor, LocalTransform.FromPosition(target));
        new ChaseJob { Target = target, DeltaTime = SystemAPI.Time.DeltaTime }
            .ScheduleParallel();
    }
}

[BurstCompile]
partial struct ScatterJob : IJobEntity
{
    void Execute([EntityIndexInQuery] int index,
        ref LocalTransform transform, ref Zombie zombie)
    {
        var random = Random.CreateFromIndex((uint)index);
        transform = LocalTransform.FromPosition(
            random.NextFloat(-30, 30), 0, random.NextFloat(-20, 20));
        zombie.Speed = random.NextFloat(1, 16);
    }
}
