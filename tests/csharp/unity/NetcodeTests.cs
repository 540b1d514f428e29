using System.Collections;
using NUnit.Framework;
using Unity.Burst;
using Unity.Collections;
using Unity.Entities;
using Unity.Mathematics;
using Unity.NetCode;
using Unity.Transforms;
using UnityEngine;
using UnityEngine.TestTools;

public struct Join : IRpcCommand { public FixedString32Bytes Name; public int Level; }
public struct Spawner : IComponentData { public Entity Prefab; }
public struct Steering : IInputComponentData { public float Speed; public InputEvent Jump; }
[GhostComponent(PrefabType = GhostPrefabType.Server)] public struct Brain : IComponentData { }
[GhostEnabledBit] public struct Shield : IComponentData, IEnableableComponent { }

[GhostComponent(PrefabType = GhostPrefabType.All)]
public struct Player : IComponentData
{
    [GhostField(Quantization = 10, Smoothing = SmoothingAction.Interpolate)] public float Level;
    [GhostField] public int Jumps;
    public int Secret;
}

public class PlayerAuthoring : MonoBehaviour
{
    class Baker : Baker<PlayerAuthoring>
    {
        public override void Bake(PlayerAuthoring authoring) => AddComponent(
            GetEntity(TransformUsageFlags.Dynamic), new ComponentTypeSet(typeof(Player), typeof(Steering), typeof(Shield), typeof(Brain)));
    }
}

public class SpawnerAuthoring : MonoBehaviour
{
    public GameObject Prefab;

    class Baker : Baker<SpawnerAuthoring>
    {
        public override void Bake(SpawnerAuthoring authoring) => AddComponent(
            GetEntity(TransformUsageFlags.None), new Spawner { Prefab = GetEntity(authoring.Prefab, TransformUsageFlags.Dynamic) });
    }
}

public class Bootstrap : ClientServerBootstrap
{
    public override bool Initialize(string defaultWorldName)
    {
        AutoConnectPort = 7979;
        base.Initialize(defaultWorldName);
        CreateClientWorld("Second");
        return true;
    }
}

[WorldSystemFilter(WorldSystemFilterFlags.ClientSimulation | WorldSystemFilterFlags.ThinClientSimulation)]
public partial struct JoinSystem : ISystem
{
    public void OnUpdate(ref SystemState state)
    {
        var ecb = new EntityCommandBuffer(Allocator.Temp);
        foreach (var (_, connection) in SystemAPI.Query<NetworkId>().WithNone<NetworkStreamInGame>().WithEntityAccess())
        {
            ecb.AddComponent<NetworkStreamInGame>(connection);
            var message = ecb.CreateEntity();
            ecb.AddComponent(message, new Join { Name = "Ada", Level = 3 });
            ecb.AddComponent(message, new SendRpcCommandRequest { TargetConnection = connection });
        }
        ecb.Playback(state.EntityManager);
    }
}

[WorldSystemFilter(WorldSystemFilterFlags.ServerSimulation)]
public partial struct AdmitSystem : ISystem
{
    public void OnUpdate(ref SystemState state)
    {
        var ecb = new EntityCommandBuffer(Allocator.Temp);
        foreach (var (join, received, request) in SystemAPI.Query<Join, ReceiveRpcCommandRequest>().WithEntityAccess())
        {
            Assert.AreEqual("Ada", join.Name.ToString());
            var sender = received.SourceConnection;
            var player = ecb.Instantiate(SystemAPI.GetSingleton<Spawner>().Prefab);
            ecb.SetComponent(player, new GhostOwner { NetworkId = SystemAPI.GetComponent<NetworkId>(sender).Value });
            ecb.SetComponent(player, new Player { Level = join.Level + 0.26f, Secret = 7 });
            ecb.SetComponentEnabled<Shield>(player, false);
            ecb.AddComponent<NetworkStreamInGame>(sender);
            ecb.AppendToBuffer(sender, new LinkedEntityGroup { Value = player });
            ecb.DestroyEntity(request);
        }
        ecb.Playback(state.EntityManager);
    }
}

[UpdateInGroup(typeof(GhostInputSystemGroup))]
public partial struct InputSystem : ISystem
{
    public static float Speed;
    public static bool Jumps;

    public void OnUpdate(ref SystemState state)
    {
        foreach (var steering in SystemAPI.Query<RefRW<Steering>>().WithAll<GhostOwnerIsLocal>())
        {
            steering.ValueRW = default;
            if (state.World != ClientServerBootstrap.ClientWorld) continue;
            steering.ValueRW.Speed = Speed;
            if (Jumps) steering.ValueRW.Jump.Set();
            Jumps = false;
        }
    }
}

[UpdateInGroup(typeof(PredictedSimulationSystemGroup))]
public partial struct RunSystem : ISystem
{
    [BurstCompile]
    public void OnUpdate(ref SystemState state)
    {
        var time = SystemAPI.GetSingleton<NetworkTime>();
        Unity.Assertions.Assert.IsTrue(time.ServerTick.IsValid && time.IsInPredictionLoop);
        foreach (var (transform, player, steering) in
            SystemAPI.Query<RefRW<LocalTransform>, RefRW<Player>, RefRO<Steering>>().WithAll<Simulate>())
        {
            transform.ValueRW.Position.x += steering.ValueRO.Speed * SystemAPI.Time.DeltaTime;
            if (steering.ValueRO.Jump.IsSet) player.ValueRW.Jumps++;
        }
    }
}

public class NetcodeTests
{
    [Chunkwise.Scene]
    static void Scene()
    {
        var prefab = GameObject.CreatePrimitive(PrimitiveType.Capsule);
        prefab.AddComponent<PlayerAuthoring>();
        var ghost = prefab.AddComponent<GhostAuthoringComponent>();
        ghost.HasOwner = true;
        ghost.DefaultGhostMode = GhostMode.OwnerPredicted;
        new GameObject().AddComponent<SpawnerAuthoring>().Prefab = prefab;
    }

    static EntityQuery Query<T>(World world) => world.EntityManager.CreateEntityQuery(typeof(T));

    static T Of<T>(World world, int owner) where T : unmanaged, IComponentData
    {
        foreach (var e in Query<Player>(world).ToEntityArray(Allocator.Temp))
            if (world.EntityManager.GetComponentData<GhostOwner>(e).NetworkId == owner)
                return world.EntityManager.GetComponentData<T>(e);
        throw new System.Exception($"{world.Name} has no player {owner}.");
    }

    [UnityTest]
    public IEnumerator ClientsJoinPredictAndLeave()
    {
        World server = ClientServerBootstrap.ServerWorld, client = ClientServerBootstrap.ClientWorld;
        World second = ClientServerBootstrap.ClientWorlds[1];
        Assert.IsTrue(server.IsServer() && client.Unmanaged.IsClient() && !client.IsServer());
        yield return new WaitForSeconds(1);
        int id = Query<NetworkId>(client).GetSingleton<NetworkId>().Value;
        Assert.AreEqual((3.3f, 0), (Of<Player>(second, id).Level, Of<Player>(second, id).Secret));
        Assert.IsTrue(Query<Shield>(second).IsEmpty && Query<Brain>(second).IsEmpty && !Query<Brain>(server).IsEmpty);
        Assert.AreEqual(1, Query<GhostOwnerIsLocal>(client).CalculateEntityCount());

        (InputSystem.Speed, InputSystem.Jumps) = (6, true);
        yield return null;
        yield return null;
        Assert.Greater(Of<LocalTransform>(client, id).Position.x, Of<LocalTransform>(server, id).Position.x);
        InputSystem.Speed = 0;
        yield return new WaitForSeconds(0.5f);
        Assert.AreEqual(0.2f, Of<LocalTransform>(second, id).Position.x, 0.11f);
        Assert.AreEqual((1, 1), (Of<Player>(server, id).Jumps, Of<Player>(client, id).Jumps));
        var ticks = Query<NetworkTime>(client).GetSingleton<NetworkTime>();
        Assert.IsTrue(ticks.ServerTick.IsNewerThan(ticks.InterpolationTick));

        client.EntityManager.AddComponent<NetworkStreamRequestDisconnect>(Query<NetworkId>(client));
        yield return new WaitForSeconds(0.5f);
        Assert.AreEqual(1, Query<Player>(second).CalculateEntityCount());
    }

    [Test]
    public void ATickCounts()
    {
        var tick = new NetworkTick(5);
        tick.Increment();
        tick.Add(3);
        Assert.AreEqual((4, "9", "Invalid"), (tick.TicksSince(new NetworkTick(5)), tick.ToString(), NetworkTick.Invalid.ToString()));
        Assert.AreEqual(-4, new NetworkTick(5).TicksSince(tick));
        var commands = new NativeHashMap<NetworkTick, float>(1, Allocator.Temp) { [tick] = 0.5f };
        Assert.IsTrue(commands[new NetworkTick(9)] == 0.5f && tick.Equals(new NetworkTick(9)));
    }
}
