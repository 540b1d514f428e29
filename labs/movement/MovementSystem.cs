using Unity.Burst;
using Unity.Entities;
using Unity.Mathematics;
using Unity.Transforms;

public partial struct MovementSystem : ISystem
{
    [BurstCompile]
    public void OnUpdate(ref SystemState state)
    {
        float dt = SystemAPI.Time.DeltaTime;
        foreach (var (transform, velocity, hunger) in SystemAPI.Query<
            RefRW<LocalTransform>, RefRW<Velocity>, RefRO<Hunger>>())
        {
            // Turn towards the survivor at the origin, then walk.
            float3 position = transform.ValueRO.Position;
            float3 pull = position * hunger.ValueRO.Value;
            velocity.ValueRW.Value -= pull * dt;
            transform.ValueRW.Position += velocity.ValueRO.Value * dt;
        }
    }
}

public struct Velocity : IComponentData
{
    public float3 Value;
}

public struct Hunger : IComponentData
{
    public float Value;
}
