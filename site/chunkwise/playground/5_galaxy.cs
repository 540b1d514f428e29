// 20,000 stars in a galaxy.
// Each star follows an ellipse. The arms are only
// where neighbouring ellipses crowd: change Twist.
using Unity.Burst;
using Unity.Entities;
using Unity.Mathematics;
using Unity.Transforms;

struct Orbit : IComponentData { public float Radius, Angle; }

[BurstCompile]
partial struct RevolveJob : IJobEntity
{
    const float Twist = 0.3f;
    public float DeltaTime;

    void Execute(ref LocalTransform transform, ref Orbit orbit)
    {
        orbit.Angle += 6 * DeltaTime / (orbit.Radius + 3);
        float x = orbit.Radius * math.cos(orbit.Angle);
        float z = orbit.Radius * math.sin(orbit.Angle) * 0.72f;
        math.sincos(orbit.Radius * Twist, out float sin, out float cos);
        transform = LocalTransform.FromPosition(
            x * cos - z * sin, 0, x * sin + z * cos);
    }
}

[BurstCompile]
partial struct SpreadJob : IJobEntity
{
    // Irrational steps spread the stars evenly.
    void Execute([EntityIndexInQuery] int index, ref Orbit orbit)
    {
        orbit.Radius = 24 * math.pow(math.frac(index * 0.7548777f), 1.3f);
        orbit.Angle = 2 * math.PI * math.frac(index * 0.5698403f);
    }
}

partial struct OrbitSystem : ISystem
{
    public void OnCreate(ref SystemState state)
    {
        var star = state.EntityManager.CreateArchetype(
            typeof(LocalTransform), typeof(Orbit));
        state.EntityManager.CreateEntity(star, 20_000);
        new SpreadJob().Run();
        new RevolveJob().Run();
    }

    public void OnUpdate(ref SystemState state) =>
        new RevolveJob { DeltaTime = SystemAPI.Time.DeltaTime }
            .ScheduleParallel();
}
