using System;
using System.Collections;
using NUnit.Framework;
using Unity.Burst;
using Unity.Collections;
using Unity.Entities;
using Unity.Jobs;
using Unity.Mathematics;
using Unity.Physics;
using Unity.Physics.Authoring;
using Unity.Physics.Extensions;
using Unity.Physics.Systems;
using Unity.Transforms;
using UnityEngine;
using UnityEngine.TestTools;
using BoxCollider = Unity.Physics.BoxCollider;
using CapsuleCollider = Unity.Physics.CapsuleCollider;
using Material = Unity.Physics.Material;
using RaycastHit = Unity.Physics.RaycastHit;
using SphereCollider = Unity.Physics.SphereCollider;

public struct Touches : IComponentData { public int Triggers; public float Impulse; }

public class TouchesAuthoring : MonoBehaviour
{
    class Baker : Baker<TouchesAuthoring>
    {
        public override void Bake(TouchesAuthoring authoring) => AddComponent<Touches>(GetEntity(TransformUsageFlags.Dynamic));
    }
}

[BurstCompile]
struct TriggerJob : ITriggerEventsJob
{
    public ComponentLookup<Touches> Touches;

    public void Execute(TriggerEvent trigger)
    {
        var entity = Touches.HasComponent(trigger.EntityA) ? trigger.EntityA : trigger.EntityB;
        if (Touches.HasComponent(entity)) Touches.GetRefRW(entity).ValueRW.Triggers++;
    }
}

[BurstCompile]
struct CollisionJob : ICollisionEventsJob
{
    [ReadOnly] public PhysicsWorldSingleton Physics;
    public ComponentLookup<Touches> Touches;

    public void Execute(CollisionEvent collision)
    {
        var entity = Touches.HasComponent(collision.EntityA) ? collision.EntityA : collision.EntityB;
        var details = collision.CalculateDetails(ref Physics.PhysicsWorld);
        Touches.GetRefRW(entity).ValueRW.Impulse += details.EstimatedImpulse * math.abs(collision.Normal.y);
    }
}

[BurstCompile]
struct RayJob : IJob
{
    [ReadOnly] public CollisionWorld World;
    public NativeList<RaycastHit> Hits;

    public void Execute()
    {
        var ray = new RaycastInput { Start = new float3(0, 5, 0), End = new float3(0, -5, 0), Filter = CollisionFilter.Default };
        if (World.CastRay(ray, out var hit)) Hits.Add(hit);
        World.CastRay(ray, ref Hits);
    }
}

[UpdateInGroup(typeof(AfterPhysicsSystemGroup))]
public partial struct TouchSystem : ISystem
{
    public static int Seen;

    public void OnCreate(ref SystemState state) => state.RequireForUpdate<SimulationSingleton>();

    public void OnUpdate(ref SystemState state)
    {
        var simulation = SystemAPI.GetSingleton<SimulationSingleton>();
        var touches = SystemAPI.GetComponentLookup<Touches>();
        foreach (var trigger in simulation.AsSimulation().TriggerEvents) Seen++;
        state.Dependency = new TriggerJob { Touches = touches }.Schedule(simulation, state.Dependency);
        state.Dependency = new CollisionJob { Touches = touches, Physics = SystemAPI.GetSingleton<PhysicsWorldSingleton>() }
            .Schedule(simulation, state.Dependency);
    }
}

public class PhysicsTests : Fixture
{
    [Chunkwise.Scene]
    static void Scene()
    {
        UnityEngine.Physics.IgnoreLayerCollision(0, 3);
        new GameObject().AddComponent<PhysicsStepAuthoring>().Gravity = new float3(0, -100, 0);
        var floor = GameObject.CreatePrimitive(PrimitiveType.Cube);
        floor.transform.position = new Vector3(0, -0.5f, 0);
        floor.transform.localScale = new Vector3(10, 1, 10);
        floor.GetComponent<UnityEngine.Collider>().providesContacts = true;
        var ball = GameObject.CreatePrimitive(PrimitiveType.Sphere);
        ball.transform.position = new Vector3(0, 0.7f, 0);
        ball.AddComponent<Rigidbody>().mass = 2;
        ball.AddComponent<TouchesAuthoring>();
        ball.GetComponent<UnityEngine.Collider>().material = new PhysicsMaterial { dynamicFriction = 0.25f };
        foreach (int layer in new[] { 0, 3, 4 })
        {
            var gate = GameObject.CreatePrimitive(PrimitiveType.Capsule);
            gate.layer = layer;
            gate.transform.position = new Vector3(0.8f, 1, 0);
            gate.GetComponent<UnityEngine.Collider>().isTrigger = true;
            if (layer == 4) gate.GetComponent<UnityEngine.Collider>().excludeLayers = 1;
        }
        new GameObject("Lift", typeof(Rigidbody)).GetComponent<Rigidbody>().isKinematic = true;
    }

    [UnityTest]
    public IEnumerator ABakedBallFallsThroughATriggerOntoTheFloor()
    {
        var game = World.DefaultGameObjectInjectionWorld.EntityManager;
        for (int i = 0; i < 8; i++) yield return null;
        var ball = game.CreateEntityQuery(typeof(Touches)).GetSingletonEntity();
        Assert.AreEqual(0.5f, game.GetComponentData<LocalTransform>(ball).Position.y, 0.01f);
        Assert.AreEqual((8, 8), (game.GetComponentData<Touches>(ball).Triggers, TouchSystem.Seen));
        Assert.AreEqual(2 * 100 * 8 / 60f, game.GetComponentData<Touches>(ball).Impulse, 0.5f);
        Assert.AreEqual(0.25f, game.GetComponentData<PhysicsCollider>(ball).Value.Value.GetFriction());

        var physics = game.CreateEntityQuery(typeof(PhysicsWorldSingleton)).GetSingleton<PhysicsWorldSingleton>();
        using var hits = new NativeList<RaycastHit>(Allocator.TempJob);
        new RayJob { World = physics.CollisionWorld, Hits = hits }.Schedule().Complete();
        Assert.AreEqual((3, ball), (hits.Length, hits[0].Entity));
        Near(math.up(), hits[0].SurfaceNormal);
        Assert.IsFalse(physics.CastRay(new RaycastInput { Start = math.up() * 5 }));
        var near = new NativeList<DistanceHit>(Allocator.Temp);
        Assert.IsTrue(physics.OverlapSphere(new float3(4, 1, 4), 1.5f, ref near, CollisionFilter.Default));
        Assert.AreEqual((1, 1f), (near.Length, near[0].Distance));
        Assert.IsTrue(physics.PhysicsWorld.CheckSphere(0, 1, CollisionFilter.Default));
        Assert.IsFalse(physics.CheckSphere(50, 1, CollisionFilter.Default));
    }

    [Test]
    public void BodiesShareAColliderThatIsMadeInCode()
    {
        world.GetOrCreateSystemManaged<PhysicsSystemGroup>();
        var shape = SphereCollider.Create(new SphereGeometry { Radius = 1 }, CollisionFilter.Default, Material.Default);
        Entity Body(float x, float speed)
        {
            var e = manager.CreateEntity();
            var collider = new PhysicsCollider { Value = shape };
            manager.AddComponentData(e, LocalTransform.FromPosition(x, 0, 0));
            manager.AddComponentData(e, collider);
            manager.AddComponentData(e, PhysicsMass.CreateDynamic(collider.MassProperties, 1));
            manager.AddComponentData(e, new PhysicsVelocity { Linear = new float3(speed, 0, 0) });
            manager.AddComponent<PhysicsGravityFactor>(e);
            manager.AddSharedComponent(e, PhysicsWorldIndex.Default);
            return e;
        }
        Entity moving = Body(0, 4), still = Body(2, 0);
        world.Update();
        Near(new float3(2, 0, 0), manager.GetComponentData<PhysicsVelocity>(still).Linear);
        shape.Value.SetCollisionResponse(CollisionResponsePolicy.None);
        manager.SetComponentData(still, PhysicsVelocity.Zero);
        world.Update();
        Near(0, manager.GetComponentData<PhysicsVelocity>(still).Linear);
    }

    [Test]
    public void ShapesAreChecked()
    {
        var box = BoxCollider.Create(new BoxGeometry { Size = 1, Orientation = quaternion.identity });
        var pill = CapsuleCollider.Create(new CapsuleGeometry { Vertex0 = math.up(), Vertex1 = math.down(), Radius = 1 });
        Assert.AreEqual((ColliderType.Box, ColliderType.Capsule), (box.Value.Type, pill.Value.Type));
        var clone = box.Value.Clone();
        clone.Value.SetCollisionFilter(CollisionFilter.Zero);
        Assert.IsTrue(clone.Value.GetCollisionFilter().IsEmpty && !box.Value.GetCollisionFilter().IsEmpty);
        Assert.IsFalse(CollisionFilter.IsCollisionEnabled(new CollisionFilter { BelongsTo = 1, CollidesWith = 2 }, CollisionFilter.Zero));
        Fails<NotSupportedException>("centred", () => SphereCollider.Create(new SphereGeometry { Center = 1, Radius = 1 }));
        Fails<ArgumentException>("radius", () => SphereCollider.Create(default));
    }

    [Test]
    public void ImpulsesChangeVelocity()
    {
        var mass = PhysicsMass.CreateDynamic(MassProperties.UnitSphere, 2.5f);
        var velocity = PhysicsVelocity.Zero;
        velocity.ApplyLinearImpulse(mass, new float3(5, 0, 0));
        velocity.ApplyAngularImpulse(mass, math.up());
        velocity.ApplyImpulse(mass, 0, quaternion.identity, math.right(), math.forward());
        Near(new float3(2.4f, 0, 0), velocity.Linear);
        Near(new float3(4.4f, 0, 0), velocity.GetLinearVelocity(mass, 0, quaternion.identity, math.forward()));
        velocity.SetAngularVelocityWorldSpace(mass, quaternion.RotateX(1), math.up());
        Near(math.up(), velocity.GetAngularVelocityWorldSpace(mass, quaternion.RotateX(1)));
        Assert.IsTrue(PhysicsMass.CreateKinematic(MassProperties.UnitSphere).IsKinematic && !mass.HasInfiniteInertia);
    }
}
