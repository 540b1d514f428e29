using Unity.Burst;
using Unity.Collections;
using Unity.Entities;
using Unity.Jobs;
using Unity.Mathematics;

// Lengths are in cells, and times in seconds.
public struct Position : IComponentData { public float2 Value; }
public struct Velocity : IComponentData { public float2 Value; }
public struct Grave : IComponentData { public float2 Value; }

[BurstCompile]
public partial struct FollowJob : IJobEntity
{
    public const float Speed = 22f, Agility = 5f;

    [ReadOnly] public NativeArray<float2> Directions;
    [ReadOnly] public NativeArray<byte> Open;
    public float DeltaTime;

    void Execute(ref Position position, ref Velocity velocity)
    {
        float2 here = position.Value;
        float2 wish = Directions[FlowField.CellOf(here)] * Speed;
        float2 v = math.lerp(velocity.Value, wish, Agility * DeltaTime);
        // However hard it was pushed, it cannot outrun Speed.
        v *= Speed / math.max(math.length(v), Speed);
        velocity.Value = v;

        // One axis at a time, so that it slides along a wall.
        float2 next = here + v * DeltaTime;
        if (Open[FlowField.CellOf(new float2(next.x, here.y))] == 0)
            next.x = here.x;
        if (Open[FlowField.CellOf(next)] == 0)
            next.y = here.y;
        position.Value = next;
    }
}

public partial struct FollowSystem : ISystem
{
    public void OnUpdate(ref SystemState state)
    {
        var field = SystemAPI.GetSingleton<FlowField>();
        new FollowJob
        {
            Directions = field.Directions,
            Open = field.Open,
            DeltaTime = SystemAPI.Time.DeltaTime,
        }.ScheduleParallel();
    }
}

[BurstCompile]
public struct ClearJob : IJob
{
    public NativeArray<int> Crowd;

    public void Execute()
    {
        for (int i = 0; i < Crowd.Length; i++) Crowd[i] = 0;
    }
}

// On one thread, because two zombies can share a cell.
[BurstCompile]
public partial struct CountJob : IJobEntity
{
    public NativeArray<int> Crowd;

    void Execute(in Position position) =>
        Crowd[FlowField.CellOf(position.Value)] += 1;
}

[BurstCompile]
public partial struct SeparateJob : IJobEntity
{
    [ReadOnly] public NativeArray<int> Crowd;
    public float Strength;

    // A push from the fuller side towards the emptier one.
    void Execute(in Position position, ref Velocity velocity)
    {
        const int side = FlowField.Side;
        int cell = FlowField.CellOf(position.Value);
        velocity.Value += Strength * new float2(
            Crowd[cell - 1] - Crowd[cell + 1],
            Crowd[cell - side] - Crowd[cell + side]);
    }
}

public partial struct SeparationSystem : ISystem
{
    public void OnUpdate(ref SystemState state)
    {
        var crowd = SystemAPI.GetSingletonRW<FlowField>().ValueRW.Crowd;
        state.Dependency = new ClearJob { Crowd = crowd }
            .Schedule(state.Dependency);
        new CountJob { Crowd = crowd }.Schedule();
        new SeparateJob
        {
            Crowd = crowd,
            Strength = 60f * SystemAPI.Time.DeltaTime,
        }.ScheduleParallel();
    }
}

// A zombie that arrives rises again from its grave.
[BurstCompile]
public partial struct ArriveJob : IJobEntity
{
    [ReadOnly] public NativeArray<int> Steps;

    void Execute(ref Position position, in Grave grave)
    {
        if (Steps[FlowField.CellOf(position.Value)] < 8)
            position.Value = grave.Value;
    }
}

public partial struct ArrivalSystem : ISystem
{
    public void OnUpdate(ref SystemState state)
    {
        var steps = SystemAPI.GetSingleton<FlowField>().Steps;
        new ArriveJob { Steps = steps }.ScheduleParallel();
    }
}
