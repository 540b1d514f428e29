// Fireworks, created and destroyed.
// Each colour is a tag, so each has its own chunks.
using Unity.Burst;
using Unity.Collections;
using Unity.Entities;
using Unity.Mathematics;
using Unity.Transforms;

struct Sapphire : IComponentData { }
struct Amber : IComponentData { }
struct Jade : IComponentData { }

struct Spark : IComponentData
{
    public float3 Velocity;
    public float Life;
}

partial struct LaunchSystem : ISystem
{
    int launched;

    public void OnUpdate(ref SystemState state)
    {
        if (SystemAPI.Time.ElapsedTime < launched * 0.4)
            return;
        var random = Random.CreateFromIndex((uint)launched);
        var colour = (launched++ % 3) switch
        {
            0 => typeof(Sapphire),
            1 => typeof(Amber),
            _ => typeof(Jade)
        };
        var place = LocalTransform.FromPosition(
            random.NextFloat(-16, 16), 0, random.NextFloat(0, 16));

        var manager = state.EntityManager;
        var archetype = manager.CreateArchetype(
            typeof(LocalTransform), typeof(Spark), colour);
        var sparks = manager.CreateEntity(archetype, 150, Allocator.Temp);
        foreach (var spark in sparks)
        {
            manager.SetComponentData(spark, place);
            manager.SetComponentData(spark, new Spark
            {
                Velocity = random.NextFloat3Direction() * 13,
                Life = random.NextFloat(1, 2.2f)
            });
        }
    }
}

partial struct SparkSystem : ISystem
{
    public void OnUpdate(ref SystemState state)
    {
        var commands = SystemAPI
            .GetSingleton<EndSimulationEntityCommandBufferSystem.Singleton>()
            .CreateCommandBuffer(state.WorldUnmanaged);
        new FallJob { DeltaTime = SystemAPI.Time.DeltaTime, Commands = commands }
            .Schedule();
    }
}

[BurstCompile]
partial struct FallJob : IJobEntity
{
    public float DeltaTime;
    public EntityCommandBuffer Commands;

    void Execute(Entity entity, ref LocalTransform transform, ref Spark spark)
    {
        spark.Velocity +=
            (new float3(0, 0, -4) - spark.Velocity * 1.5f) * DeltaTime;
        spark.Life -= DeltaTime;
        transform.Position += spark.Velocity * DeltaTime;
        if (spark.Life <= 0)
            Commands.DestroyEntity(entity);
    }
}
