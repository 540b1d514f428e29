using Unity.Burst;
using Unity.Collections;
using Unity.Entities;
using Unity.Jobs;
using Unity.Mathematics;
using Unity.Transforms;
using Debug = UnityEngine.Debug;

struct Health : IComponentData { public int Value; }
struct Friend : IComponentData { public Entity Value; }
struct Awake : IComponentData, IEnableableComponent { }
struct Team : ISharedComponentData { public int Id; }
struct Rules : IComponentData { public int Bonus; }
struct Score : IComponentData { public int Value; }
struct Note : IBufferElementData { public int Value; }

partial struct Game : ISystem
{
    int visited;
    Random random;
    ComponentLookup<Health> healths;
    NativeList<int> kept;

    public void OnCreate(ref SystemState state)
    {
        var manager = state.EntityManager;
        var last = Entity.Null;
        for (int i = 0; i < 6; i++)
        {
            var entity = manager.CreateEntity(typeof(Awake), typeof(Note));
            manager.AddComponentData(entity, new Health { Value = i * 10 });
            manager.AddComponentData(entity, new Friend { Value = last });
            manager.AddSharedComponent(entity, new Team { Id = i % 2 });
            last = entity;
        }
        manager.CreateSingleton(new Rules { Bonus = 3 });
        manager.CreateSingleton<Score>();
        random = new Random(1234);
        healths = state.GetComponentLookup<Health>(true);
        kept = new NativeList<int>(Allocator.Persistent);
    }

    public void OnDestroy(ref SystemState state) => kept.Dispose();

    int FirstAbove(ref SystemState state, int least)
    {
        foreach (var health in SystemAPI.Query<Health>())
        {
            if (health.Value > least) return health.Value;
        }
        return -1;
    }

    [BurstCompile]
    public void OnUpdate(ref SystemState state)
    {
        Debug.Log($"first {FirstAbove(ref state, 25)} {FirstAbove(ref state, 99)}");

        int pairs = 0;
        foreach (var a in SystemAPI.Query<RefRO<Health>>())
        {
            foreach (var b in SystemAPI.Query<RefRO<Health>>().WithAll<Awake>())
            {
                if (a.ValueRO.Value < b.ValueRO.Value) pairs++;
            }
        }
        Debug.Log($"pairs {pairs}");

        healths.Update(ref state);
        foreach (var friend in SystemAPI.Query<RefRO<Friend>>())
        {
            visited++;
            if (healths.HasComponent(friend.ValueRO.Value)) kept.Add(healths[friend.ValueRO.Value].Value);
            if (visited == 3) kept.Add(random.NextInt(100));
        }
        Debug.Log($"fields {visited} {kept.Length} {kept[2]} {random.NextInt(100)}");

        for (int team = 0; team < 2; team++)
        {
            int sum = 0;
            foreach (var health in SystemAPI.Query<Health>().WithSharedComponentFilter(new Team { Id = team }))
                sum += health.Value;
            Debug.Log($"team {team} has {sum}");
        }

        foreach (var (awake, health, team) in SystemAPI.Query<EnabledRefRW<Awake>, RefRW<Health>, Team>())
        {
            health.ValueRW.Value += SystemAPI.GetSingleton<Rules>().Bonus + (int)(SystemAPI.Time.DeltaTime * 61);
            SystemAPI.GetSingletonRW<Score>().ValueRW.Value += team.Id;
            awake.ValueRW = SystemAPI.GetSingleton<Score>().Value < 2 && SystemAPI.HasSingleton<Rules>();
        }

        foreach (var (friend, entity) in SystemAPI.Query<Friend>().WithEntityAccess())
        {
            if (!SystemAPI.Exists(friend.Value)) continue;
            var health = SystemAPI.GetComponent<Health>(friend.Value);
            SystemAPI.SetComponent(friend.Value, new Health { Value = health.Value + 100 });
            SystemAPI.GetComponentRW<Health>(entity).ValueRW.Value++;
            SystemAPI.GetBuffer<Note>(entity).Add(new Note { Value = SystemAPI.GetComponentRO<Health>(entity).ValueRO.Value });
            if (health.Value > 40) SystemAPI.SetComponentEnabled<Awake>(entity, true);
        }

        foreach (var (notes, entity) in SystemAPI.Query<DynamicBuffer<Note>>().WithEntityAccess())
        {
            var manager = state.EntityManager;
            if (!manager.Exists(entity) || !manager.HasComponent<Health>(entity)) continue;
            manager.SetComponentData(entity, new Health { Value = manager.GetComponentData<Health>(entity).Value * 2 });
            int note = notes.IsEmpty ? -1 : notes[0].Value;
            Debug.Log($"{entity} {manager.GetComponentData<Health>(entity).Value} {note} {manager.IsComponentEnabled<Awake>(entity)}");
        }
    }
}
