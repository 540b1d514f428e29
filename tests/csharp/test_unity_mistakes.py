"""A beginner's mistake with Unity's API gets Unity's code on its line, and what only we refuse gets a CW code."""

import re

import pytest

from minidots import csharp

PYTHON_NAMES = re.compile(r"[a-z]_[a-z]|@\w|\bNone(?!<)\b|\bTrue\b|Traceback|\b(world|state)\.[a-z]|\w\[[A-Za-z]")
PROGRAM = """
using System; using Unity.Burst; using Unity.Collections; using Unity.Entities; using Unity.Jobs;
using Unity.Mathematics; using Unity.Transforms; using UnityEngine;
public struct Health : IComponentData { public float Value; }
public struct Zombie : IComponentData { }
public struct Name : IComponentData { public string Text; }
public struct Plain { public int Value; }
public struct Table { public BlobArray<int> Numbers; }
public class Route { public static Route Current; public static float Speed; public int Length; }
TYPES
public partial struct TestSystem : ISystem
{
    MEMBERS
    public void OnUpdate(ref SystemState state)
    {
        var manager = state.EntityManager; var e = manager.CreateEntity(typeof(Health)); float3 p = 0;
        BODY
    }
}
"""
HEALTHS = "foreach (var h in SystemAPI.Query<RefR%s<Health>>())"
BURST = "[BurstCompile] struct Job : IJob { public void Execute() { %s } }"

IN_THE_BODY = [
    ("CS0103", "transform.position = p;", "LocalTransform"),
    ("CS0103", "Destroy(e);", "DestroyEntity"),
    ("CS0103", "var on = True;", "'true'"),
    ("CS1061", "var way = p.normalized;", "math.normalizesafe"),
    ("CS0117", "var roll = Unity.Mathematics.Random.Range(0, 6);", "NextInt"),
    ("CS0029", "if (e) { }", "Entity.Null"),
    ("CS0029", "quaternion turn = p;", "quaternion.Euler"),
    ("CS0149", "var all = new int[1]; var one = all(0);", "an 'int[]', not a method. An index goes in square"),
    ("CS1503", "manager.AddComponent(e, new Health());", "AddComponentData"),
    ("CS0315", "foreach (var (h, x) in SystemAPI.Query<Health, Entity>()) { }", "WithEntityAccess"),
    ("CS0315", "foreach (var c in SystemAPI.Query<RefRW<Child>>()) { }", "DynamicBuffer<Child>"),
    ("CS0315", "manager.AddBuffer<Health>(e);", "another struct"),
    ("CS1061", "foreach (var h in SystemAPI.Query<RefRW<Health>, Parent>()) h.ValueRW.Value = 1;", "var (a, b)"),
    ("CW0100", "var wide = Screen.width;", "The API page"),
    ("CW0100", "var cell = new Vector2Int();", "int2"),
    ("CS1612", "new NativeArray<Health>(1, Allocator.Temp)[0].Value = 1;", "copy"),
    ("CS1612", "SystemAPI.GetSingleton<Health>().Value = 1;", "copy"),
    ("CS1654", "foreach (var h in SystemAPI.Query<Health>()) h.Value = 1;", "RefRW"),
    ("CS8332", f"{HEALTHS % 'W'} h.ValueRO.Value = 1;", "ValueRW"),
    ("CS8331", f"{HEALTHS % 'W'} h.ValueRO = default;", "ValueRO"),
    ("CS1061", f"{HEALTHS % 'O'} h.ValueRW.Value = 1;", "RefRW<Health>"),
    ("CS1061", f"{HEALTHS % 'W'} h.Value = 1;", ".ValueRW.Value"),
    ("CS1061", "var dt = SystemAPI.Time.deltaTime;", "'DeltaTime'"),
    ("CS1061", "p = LocalTransform.Identity.position;", "'Position'"),
    ("CS1061", "manager.GetComponent<Health>(e);", "'GetComponentData'"),
    ("CS0200", "var placed = new LocalToWorld(); placed.Position = p;", "set"),
    ("CS8377", "SystemAPI.GetSingleton<Name>();", "FixedString"),
    ("CS0315", "SystemAPI.GetSingleton<Plain>();", "IComponentData"),
    ("CS0103", "maths.sin(1f);", "'math'"),
    ("CS0246", "PhysicsVelocity velocity;", "using Unity.Physics;"),
    ("CS0104", "var random = new Random(1);", "Random"),
    ("CS0266", "float t = SystemAPI.Time.ElapsedTime;", "(float)"),
    ("CS0664", "float speed = 2.5;", "f"),
    ("CS0029", "if (p == float3.zero) { }", "math.all"),
    ("CS0019", "p = p * 0.5;", "double"),
    ("CS0019", "p = p + new float2(1);", "float2"),
    ("CS1501", "new EntityCommandBuffer(Allocator.Temp).AsParallelWriter().DestroyEntity(e);", "sortKey"),
    ("CS8132", "foreach (var (a, b) in SystemAPI.Query<RefRO<Health>, RefRO<Parent>>().WithEntityAccess()) { }", "3"),
    ("CS0120", "EntityManager.CreateEntity();", "state.EntityManager"),
    ("CS1620", "OnUpdate(state);", "'ref'"),
    ("EA0001", "var table = default(BlobAssetReference<Table>).Value;", "ref var"),
    ("SGFE001", "var all = SystemAPI.Query<RefRO<Health>>();", "QueryBuilder"),
    ("SGQC004", "SystemAPI.QueryBuilder().WithAll<Zombie>().WithNone<Zombie>().Build();", "one clause"),
    ("SGQC004", "foreach (var h in SystemAPI.Query<Health>().WithNone<Health>()) { }", "the loop reads"),
    ("CW0100", "manager.SwapComponents();", "valid in Unity"),
    ("CW0100", "new GameObject().GetComponent(typeof(Camera));", "This form"),
    ("CW0100", "var bright = Color.HSVToRGB(1, 1, 1, true);", "This form"),
    ("CW0100", "new System.Collections.Generic.List<int>().ToNativeList(Allocator.Temp);", "valid in Unity"),
    ("CW0100", "Unity.Physics.Constraint limit;", "valid in Unity"),
    ("CW0100", "Game_Generated_Game.HealthSerializer serializer;", "valid in Unity"),
    ("CW0100", "var place = SystemAPI.GetEntityStorageInfoLookup()[e];", "valid in Unity"),
    ("CW0101", "UnityEditor.SceneView view;", "UnityEditor"),
]
AMONG_THE_MEMBERS = [
    ("EA0006", "static float Step() => SystemAPI.Time.DeltaTime;", "static"),
    ("SGSG0002", "float Life(Entity e) => SystemAPI.GetComponent<Health>(e).Value;", "ref SystemState"),
    ("EA0009", "int First(Table table) => 0;", "ref Table"),
    ("CW0200", "[Chunkwise.Scene] void Scene() { }", "static void Scene()"),
]
AMONG_THE_TYPES = [
    ("CS8773", "struct Mover { public float Speed = 2f; }", "C# 9"),
    ("EA0004", "partial struct Walk : IJobEntity { void Execute() { var t = SystemAPI.Time.DeltaTime; } }", "field"),
    ("EA0007", "struct WalkSystem : ISystem { }", "partial struct WalkSystem"),
    ("EA0008", "class Jobs { partial struct Walk : IJobEntity { void Execute() { } } }", "partial class Jobs"),
    ("SGJE0008", "partial struct Walk : IJobEntity { void execute() { } }", "Execute"),
    ("SGJE0010", "partial struct Walk : IJobEntity { void Execute(ref Health health, float dt) { } }", "field"),
    ("SGJE0016", "partial struct Walk : IJobEntity { void Execute(ref Zombie tag) { } }", "Zombie"),
    ("BC1016", BURST % "default(FixedString32Bytes).Value.ToUpper();", "Burst"),
    ("CS1501", BURST % "math.sin(1, typeof(Health));", "sin"),
    ("CS0315", "class Bakes : Baker<Health> { public override void Bake(Health h) { } }", "MonoBehaviour"),
    ("BC1016", "class C { public static readonly int[] A = { 1 }; }" + BURST % 'Debug.Log($"{C.A}");', "elements"),
    ("BC1016", "class C { public static readonly int[] A = { 1 }; }" + BURST % "Debug.Log(C.A);", "elements"),
    ("BC1021", BURST % "var path = new Route();", "struct"),
    ("BC1028", BURST % "var steps = new int[4];", "NativeArray"),
    ("BC1040", BURST % "var speed = Route.Speed;", "readonly"),
    ("BC1042", BURST % "var route = Route.Current;", "Route"),
    ("CW0100", "class Late : MonoBehaviour { void Start() => InvokeRepeating(null, 1, 1); }", "InvokeRepeating"),
    ("CS0246", "[Unity] class Marked { }", "Unity"),
    ("CS0103", "class Fast : MonoBehaviour { float Twice() => Speed * 2; }", "Speed"),
    # What an unknown base might have supplied is not reported as well.
    ("CW0100", "class Drawn : PropertyAttribute { Drawn() : base(1) { base.Draw(order); } Inner inner; }", "Property"),
    ("CW0101", "namespace Tools { using UnityEditor; class View : Editor { Handles handles; } }", "UnityEditor"),
]


def program_with(place, code):
    text = PROGRAM.replace(place, code)
    return re.sub("TYPES|MEMBERS|BODY", "", text), PROGRAM[: PROGRAM.index(place)].count("\n") + 1


@pytest.mark.parametrize(
    "place, expected, code, advice",
    [
        *(("BODY", *each) for each in IN_THE_BODY),
        *(("MEMBERS", *each) for each in AMONG_THE_MEMBERS),
        *(("TYPES", *each) for each in AMONG_THE_TYPES),
    ],
)
def test_one_mistake_gives_one_error_that_teaches(place, expected, code, advice):
    text, line = program_with(place, code)
    with pytest.raises(csharp.CompileError) as raised:
        csharp.compile(text)
    assert [(each.code, each.line) for each in raised.value.diagnostics] == [(expected, line)]
    assert advice in str(raised.value)


def test_a_struct_may_name_itself_where_it_has_to_be_unmanaged():
    text, _ = program_with("TYPES", "struct Node : IComponentData { int Count(ComponentLookup<Node> all) => 0; }")
    assert csharp.compile(text).Node


@pytest.mark.parametrize(
    "exception, code, advice",
    [
        ("InvalidOperationException", "SystemAPI.GetSingleton<Parent>();", "RequireForUpdate<Parent>"),
        ("InvalidOperationException", "manager.CreateEntity(typeof(Health)); SystemAPI.GetSingleton<Health>();", "2"),
        ("ArgumentException", "manager.GetComponentData<Health>(Entity.Null);", "Entity.Null"),
        ("ArgumentException", "manager.GetBuffer<Child>(e);", "HasComponent<Child>"),
        ("ArgumentException", "manager.AddComponent<Plain>(e);", "IComponentData"),
        ("ArgumentException", "manager.AddComponent<int>(e);", "IComponentData"),
        ("ArgumentException", "manager.HasComponent<Route>(e);", "IComponentData"),
        ("ArgumentException", "manager.CreateEntity(typeof(Entity), typeof(Plain));", "IComponentData"),
        ("ArgumentException", "manager.AddComponentObject(e, new Route());", "IComponentData"),
        ("ArgumentException", "manager.AddComponentObject(e, null);", "null"),
        ("ArgumentException", "manager.AddComponent<Name>(e);", "string"),
        ("ArgumentException", "manager.SetComponentEnabled(e, typeof(Health), false);", "IEnableableComponent"),
        ("ArgumentException", "state.World.GetOrCreateSystem<Plain>();", "ISystem"),
        ("ArgumentException", "state.World.GetExistingSystem<Route>();", "ISystem"),
        ("ArgumentOutOfRangeException", "manager.Instantiate(e, -1, Allocator.Temp);", "0 or more"),
        ("ArgumentOutOfRangeException", "new NativeArray<int>(-1, Allocator.Temp);", "-1"),
        ("NotSupportedException", "new NativeArray<NativeList<int>>(1, Allocator.Temp);", "NativeList<int>"),
        ("NotSupportedException", "new NativeList<(int, int)>(Allocator.Temp);", "struct"),
        ("NullReferenceException", "default(EntityManager).CreateEntity();", "reference"),
        ("NullReferenceException", "default(EntityQuery).CalculateEntityCount();", "reference"),
        ("NullReferenceException", "default(ComponentLookup<Health>).HasComponent(e);", "reference"),
        ("NullReferenceException", "default(EntityCommandBuffer).DestroyEntity(e);", "reference"),
        ("NullReferenceException", "manager.CreateEntity(default(EntityArchetype));", "reference"),
        ("InvalidOperationException", "state.World.Update();", "already updating"),
        ("InvalidOperationException", "var o = new GameObject(); o.transform.parent = o.transform;", "itself"),
    ],
)
def test_a_failure_names_the_line_and_nothing_of_pythons(exception, code, advice):
    text, line = program_with("BODY", code)
    with pytest.raises(csharp.RunError) as raised:
        csharp.compile(text).run(1)
    assert (raised.value.name, raised.value.frames[0][2]) == (exception, line)
    assert advice in raised.value.message and not PYTHON_NAMES.search(raised.value.message)
