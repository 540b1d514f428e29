// Steer with the arrow keys.
// Sweep up the coins. Space makes you faster.
using Unity.Burst;
using Unity.Entities;
using Unity.Mathematics;
using Unity.Transforms;
using UnityEngine;
using UnityEngine.UI;

struct Player : IComponentData { }
struct Coin : IComponentData { }

partial class GameSystem : SystemBase
{
    const int Coins = 1500;
    Text score;

    protected override void OnCreate()
    {
        score = new GameObject("Score").AddComponent<Text>();
        var player = EntityManager.CreateEntity(typeof(Player));
        EntityManager.AddComponentData(player, LocalTransform.FromScale(2));
        var coin =
            EntityManager.CreateArchetype(typeof(LocalTransform), typeof(Coin));
        EntityManager.CreateEntity(coin, Coins);
        new SpiralJob().Run();
    }

    protected override void OnUpdate()
    {
        var way = new float3(
            Input.GetAxisRaw("Horizontal"), 0, Input.GetAxisRaw("Vertical"));
        var speed = Input.GetKey(KeyCode.Space) ? 24 : 10;
        var player = SystemAPI.GetSingletonEntity<Player>();
        var transform = SystemAPI.GetComponent<LocalTransform>(player);
        transform.Position +=
            math.normalizesafe(way) * speed * SystemAPI.Time.DeltaTime;
        transform.Position = math.clamp(transform.Position, -22, 22);
        SystemAPI.SetComponent(player, transform);

        var left = SystemAPI.QueryBuilder(
            ).WithAll<Coin>().Build().CalculateEntityCount();
        score.text = left > 0 ? $"Score: {Coins - left}" : "You have them all!";

        var commands = SystemAPI
            .GetSingleton<EndSimulationEntityCommandBufferSystem.Singleton>()
            .CreateCommandBuffer(World.Unmanaged);
        new CollectJob { Player = transform.Position, Commands = commands }
            .Schedule();
    }
}

[BurstCompile]
[WithAll(typeof(Coin))]
partial struct CollectJob : IJobEntity
{
    public float3 Player;
    public EntityCommandBuffer Commands;

    void Execute(Entity coin, in LocalTransform transform)
    {
        if (math.distancesq(transform.Position, Player) < 4)
            Commands.DestroyEntity(coin);
    }
}

[BurstCompile]
[WithAll(typeof(Coin))]
partial struct SpiralJob : IJobEntity
{
    void Execute([EntityIndexInQuery] int index, ref LocalTransform transform)
    {
        float radius = math.sqrt(9 + 0.3f * index), angle = 2.39996f * index;
        transform = LocalTransform.FromPosition(
            radius * math.cos(angle), 0, radius * math.sin(angle));
    }
}
