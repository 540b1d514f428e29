using Unity.Burst;
using Unity.Collections;
using Unity.Entities;
using Unity.Jobs;
using Unity.Mathematics;

// One entity has this. The map's outermost cells are walls,
// so every open cell has four neighbours.
public struct FlowField : IComponentData
{
    public const int Side = 256;
    public const int Unreached = int.MaxValue;

    public NativeArray<byte> Open; // 1 for ground, 0 for a wall.
    public NativeArray<int> Steps; // How far the goal is.
    public NativeArray<float2> Directions; // What zombies read.
    public NativeArray<int> Crowd; // How many stand in the cell.
    public NativeArray<int> Queue;
    public NativeArray<int> Ends; // The queue's head and tail.

    public static int CellOf(float2 point) =>
        (int)point.y * Side + (int)point.x;
}

// The field is built for as long as an entity has this.
public struct Rebuild : IComponentData
{
    public int Goal;
    public int CellsPerFrame;
}

[BurstCompile]
public struct FloodJob : IJob
{
    [ReadOnly] public NativeArray<byte> Open;
    public NativeArray<int> Steps, Queue, Ends;
    public int Goal, Budget;

    public void Execute()
    {
        int head = Ends[0], tail = Ends[1];
        if (tail == 0) // A new flood starts at the goal.
        {
            for (int i = 0; i < Steps.Length; i++)
                Steps[i] = FlowField.Unreached;
            Visit(Goal, 0, ref tail);
        }
        int stop = head + Budget;
        while (head < tail && head < stop)
        {
            int cell = Queue[head++];
            int steps = Steps[cell] + 1;
            Visit(cell - 1, steps, ref tail);
            Visit(cell + 1, steps, ref tail);
            Visit(cell - FlowField.Side, steps, ref tail);
            Visit(cell + FlowField.Side, steps, ref tail);
        }
        Ends[0] = head; // The next frame carries on from here.
        Ends[1] = tail;
    }

    void Visit(int cell, int steps, ref int tail)
    {
        if (Steps[cell] != FlowField.Unreached) return;
        if (Open[cell] == 0) return;
        Steps[cell] = steps;
        Queue[tail++] = cell;
    }
}

[BurstCompile]
public struct PointJob : IJob
{
    [ReadOnly] public NativeArray<int> Steps, Ends;
    public NativeArray<float2> Directions;

    public void Execute()
    {
        // Until the flood is over, the old directions stay.
        if (Ends[0] < Ends[1]) return;
        const int side = FlowField.Side;
        for (int i = side; i < side * side - side; i++)
        {
            int here = Steps[i];
            float x = Downhill(Steps[i - 1], here, Steps[i + 1]);
            float y = Downhill(Steps[i - side], here, Steps[i + side]);
            float scale = x * y == 0f ? 1f : 0.70710678f;
            if (here == FlowField.Unreached) scale = 0f;
            Directions[i] = new float2(x, y) * scale;
        }
    }

    static float Downhill(int before, int here, int after) =>
        before < here ? -1f : after < here ? 1f : 0f;
}

public partial struct FieldSystem : ISystem
{
    public void OnCreate(ref SystemState state) =>
        state.RequireForUpdate<Rebuild>();

    public void OnUpdate(ref SystemState state)
    {
        var field = SystemAPI.GetSingletonRW<FlowField>().ValueRW;
        var rebuild = SystemAPI.GetSingleton<Rebuild>();
        state.Dependency = new FloodJob
        {
            Open = field.Open,
            Steps = field.Steps,
            Queue = field.Queue,
            Ends = field.Ends,
            Goal = rebuild.Goal,
            Budget = rebuild.CellsPerFrame,
        }.Schedule(state.Dependency);
        state.Dependency = new PointJob
        {
            Steps = field.Steps,
            Ends = field.Ends,
            Directions = field.Directions,
        }.Schedule(state.Dependency);
    }
}
