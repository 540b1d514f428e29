using Unity.Burst;
using Unity.Collections;
using Unity.Entities;
using Unity.Jobs;
using Unity.Mathematics;
using Unity.Transforms;
using Debug = UnityEngine.Debug;

struct Dice : IComponentData { public Random Random; }
struct Table { public float Scale; public BlobArray<int> Steps; }
struct Path : IComponentData { public BlobAssetReference<Table> Blob; }
struct Label : IComponentData { public FixedString32Bytes Text; }
enum Mood : byte { Calm, Angry }
struct Temper : IComponentData { public Mood Mood; }

static class Tuning
{
    public static readonly float3 Wind = new float3(1, 0, 2);
    public static readonly int[] Costs = { 3, 5, 8 };
    public static readonly SharedStatic<int> Count = SharedStatic<int>.GetOrCreate<Table>();
}

[BurstCompile]
partial struct Roll : IJobEntity
{
    void Execute([EntityIndexInQuery] int index, ref Dice dice, ref LocalTransform transform)
    {
        var own = Random.CreateFromIndex((uint)index);
        transform.Position = dice.Random.NextFloat3(-1, 1) + own.NextInt(10) + Tuning.Wind;
        transform.Position.xz = math.round(transform.Position.zx);
        transform.Position.y = Tuning.Costs[index];
        transform = transform.Translate(math.up()).ApplyScale(2);
    }
}

[BurstCompile]
partial struct Walk : IJobEntity
{
    void Execute(in Path path, ref LocalTransform transform, ref Temper temper)
    {
        ref var table = ref path.Blob.Value;
        for (int i = 0; i < table.Steps.Length; i++) transform.Scale += table.Steps[i] * table.Scale;
        temper.Mood = temper.Mood switch { Mood.Calm when path.Blob.IsCreated => Mood.Angry, _ => Mood.Calm };
    }
}

[BurstCompile]
partial struct Name : IJobEntity
{
    public FixedString32Bytes Wanted;

    void Execute([EntityIndexInChunk] int row, ref Label label)
    {
        if (row == 1) label.Text = "second";
        if (label.Text == Wanted) label.Text.Append(row);
        Debug.Log($"{label.Text} has {label.Text.Length} bytes");
    }
}

[BurstCompile]
struct Counting : IJob
{
    [BurstDiscard]
    static void OnlyWithoutBurst(ref int value) { }

    public void Execute()
    {
        int step = 2;
        OnlyWithoutBurst(ref step);
        Tuning.Count.Data += step;
    }
}

[BurstCompile]
struct Listing : IJob
{
    public void Execute()
    {
        var wounds = new FixedList32Bytes<float>();
        for (int i = 1; i <= 4; i++) wounds.Add(i);
        wounds[0] = 10;
        wounds.RemoveAt(1);
        float sum = 0;
        foreach (float wound in wounds) sum += wound;
        Debug.Log($"{sum} {wounds[1]} {wounds.Length} of {wounds.Capacity} {wounds.Contains(2)}");
    }
}

partial struct Game : ISystem
{
    public void OnCreate(ref SystemState state)
    {
        using var builder = new BlobBuilder(Allocator.Temp);
        ref var table = ref builder.ConstructRoot<Table>();
        table.Scale = 0.5f;
        var steps = builder.Allocate(ref table.Steps, 3);
        for (int i = 0; i < 3; i++) steps[i] = i + 1;
        var blob = builder.CreateBlobAssetReference<Table>(Allocator.Persistent);
        for (int i = 0; i < 3; i++)
        {
            var entity = state.EntityManager.CreateEntity(typeof(Label), typeof(Temper));
            state.EntityManager.AddComponentData(entity, LocalTransform.Identity);
            state.EntityManager.AddComponentData(entity, new Dice { Random = new Random(1234) });
            state.EntityManager.AddComponentData(entity, new Path { Blob = blob });
        }
    }

    [BurstCompile]
    public void OnUpdate(ref SystemState state)
    {
        new Roll().ScheduleParallel();
        new Walk().ScheduleParallel();
        new Name { Wanted = "second" }.Run();
        new Listing().Run();
        new Counting().Run();
        foreach (var (transform, dice, temper) in SystemAPI.Query<LocalTransform, RefRW<Dice>, Temper>())
            Debug.Log($"{transform.Position} {transform.Scale} {dice.ValueRW.Random.NextInt(100)} {temper.Mood}");
        Debug.Log($"{Tuning.Count.Data}");
    }
}
