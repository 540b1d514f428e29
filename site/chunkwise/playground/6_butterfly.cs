// Lorenz's butterfly.
// 10,000 entities start almost together and obey
// three equations. Give them 20 seconds.
using Unity.Burst;
using Unity.Entities;
using Unity.Mathematics;
using Unity.Transforms;

[BurstCompile]
partial struct FlowJob : IJobEntity
{
    public float DeltaTime;

    void Execute(ref LocalTransform transform)
    {
        float3 p = transform.Position;
        for (int step = 0; step < 8; step++)
        {
            var wind = new float3(
                10 * (p.y - p.x),
                p.x * (28 - p.z) - p.y,
                p.x * p.y - 8f / 3 * p.z);
            p += wind * (DeltaTime / 10);
        }
        transform.Position = p;
    }
}

[BurstCompile]
partial struct LineUpJob : IJobEntity
{
    void Execute([EntityIndexInQuery] int index, ref LocalTransform transform)
    {
        float t = index / 10_000f;
        transform = LocalTransform.FromPosition(t - 0.5f, t / 100, t + 20);
    }
}

partial struct WeatherSystem : ISystem
{
    public void OnCreate(ref SystemState state)
    {
        var mote = state.EntityManager.CreateArchetype(typeof(LocalTransform));
        state.EntityManager.CreateEntity(mote, 10_000);
        new LineUpJob().Run();
    }

    public void OnUpdate(ref SystemState state) =>
        new FlowJob { DeltaTime = SystemAPI.Time.DeltaTime }.ScheduleParallel();
}
