using Unity.Burst;
using Unity.Entities;
using Unity.Mathematics;
using Unity.Transforms;

// Objects: a MonoBehaviour's stand-in.
public class Cube
{
    public quaternion Rotation;
    public float Speed;

    public void Update(float dt) =>
        Rotation = Turning.By(Rotation, Speed * dt);

    public static void UpdateAll(Cube[] cubes, float dt)
    {
        foreach (var cube in cubes)
            cube.Update(dt);
    }
}

// ECS: the data lies in chunks, and one loop visits it.
public struct Spin : IComponentData
{
    public float Speed;
}

public partial struct LoopSystem : ISystem
{
    public void OnUpdate(ref SystemState state)
    {
        float dt = SystemAPI.Time.DeltaTime;
        foreach (var (transform, spin) in
            SystemAPI.Query<RefRW<LocalTransform>, RefRO<Spin>>())
        {
            transform.ValueRW.Rotation = Turning.By(
                transform.ValueRO.Rotation, spin.ValueRO.Speed * dt);
        }
    }
}

// One job. Burst is switched off for every rung but the last,
// which is Parallel with it on.
[BurstCompile]
public partial struct TurnJob : IJobEntity
{
    public float DeltaTime;

    void Execute(ref LocalTransform transform, in Spin spin) =>
        transform.Rotation = Turning.By(
            transform.Rotation, spin.Speed * DeltaTime);
}

public partial struct JobSystem : ISystem
{
    public void OnUpdate(ref SystemState state) =>
        new TurnJob { DeltaTime = SystemAPI.Time.DeltaTime }.Schedule();
}

// Parallel: the job is split by chunk.
public partial struct ParallelSystem : ISystem
{
    public void OnUpdate(ref SystemState state) =>
        new TurnJob { DeltaTime = SystemAPI.Time.DeltaTime }
            .ScheduleParallel();
}

// What all five do: math.mul(rotation, AxisAngle(axis, angle)),
// spelt out. It is normalised, so that errors do not build up.
public static class Turning
{
    const float AxisX = 2f / 7, AxisY = 6f / 7, AxisZ = 3f / 7;

    public static quaternion By(quaternion rotation, float angle)
    {
        float half = 0.5f * angle;
        float sine = math.sin(half), d = math.cos(half);
        float a = AxisX * sine, b = AxisY * sine, c = AxisZ * sine;
        float x = rotation.value.x, y = rotation.value.y;
        float z = rotation.value.z, w = rotation.value.w;
        float scale = 1f / math.sqrt(x * x + y * y + z * z + w * w);
        return new quaternion(
            (w * a + x * d + y * c - z * b) * scale,
            (w * b + y * d + z * a - x * c) * scale,
            (w * c + z * d + x * b - y * a) * scale,
            (w * d - x * a - y * b - z * c) * scale);
    }
}
