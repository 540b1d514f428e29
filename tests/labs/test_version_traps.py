import csv
import random
import re
from pathlib import Path

import pytest

from labkit import Session, find_labs

LABS = Path(__file__).parents[2] / "labs"
LAB = find_labs(LABS)["version-traps"].lab_class
ROWS = list(csv.DictReader((LABS / "version_traps" / "traps.csv").read_text(encoding="utf-8").splitlines()))
USES = {
    "anywhere": "var x = {}(y);",
    "type": "void Execute(ref {} x) {{ }}",
    "attribute": "{} struct S {{ }}",
    "chain": "{}(() => {{ }}).Run();",
    "command": "struct Move : ICommandData {{ public {} {{ get; set; }} }}",
    "early type": "class A : ComponentSystem {{ {} x; }}",
    "injection": "class A : ComponentSystem {{ {} Group group; }}",
    "system": "partial class A : SystemBase {{ void F() {{ var x = {}(); }} }}",
    "managed": "Spawner x = World.{}<Spawner>();",
    "baker": "class A : Baker<B> {{ void F() {{ {}; }} }}",
    "call": "{};",
    "method": "struct A : IJobChunk {{ void {} {{ }} }}",
}


def found(source):
    return [(finding.line, finding.trap.old) for finding in Session(LAB, {"source": source}).lab.scan.findings]


def test_every_name_in_the_table_is_found_in_code_but_not_in_comments_or_strings():
    for row in ROWS:
        for name in re.findall("`([^`]+)`", row["Old"]):
            code = USES[row["Where"]].format(name.replace(", int, int", " a, int b, int c"))
            assert (2, name) in found("\n" + code)
            assert row["Era"] in Session(LAB, {"source": code}).draw().html
            assert found(f'// {code}\n/* {code} */ s = "{code}" + @"\n{code}";\n#region {code}') == []


@pytest.mark.parametrize(
    "source",
    [
        "transform.Rotation = q; transform.ValueRW.Scale *= 2; var t = m.Translation();",
        "new LocalTransform { Position = p, Rotation = q, Scale = 1 };",
        "public float Scale; public quaternion Rotation { get; set; } void F(float3 Translation, int b) { }",
        "Use(a, Rotation, Scale); if (a < Scale && b > c) return Scale; x = float4x4.Scale(2);",
        "[GhostComponent(PrefabType = GhostPrefabType.All)] struct A { } [Serializable, GhostComponent] struct B { }",
        "struct Rotation : IComponentData { } void F(ref Rotation r, RefRW<Rotation> s) { }",
        "GetEntity(TransformUsageFlags.NonUniformScale); var r = new Mine.Rotation();",
        "class Group : ComponentSystemGroup { } NetworkEndpoint endpoint; driver.Connect(e); driver.ToConcurrent();",
        "List<Entity> Entities; void F() { Entities.ForEach(Kill); squad.Entities.ForEach(Kill); }",
        "struct Clock : IComponentData { public uint Tick; } struct Move : ICommandData { NetworkTick Tick; }",
        "[UpdateAfter(typeof(BuildPhysicsWorld))] void F() { var w = singleton.PhysicsWorld; collider.isTrigger = a; }",
        "using Unity.Entities; using Windmill; partial struct Spin : IJobEntity { void Execute(ref Rotation r) { } }",
        "using UnityEngine.UIElements; class A { void F(VisualElement e) { e.style.scale = new Scale(v); } }",
        "using Unity.Transforms; using UnityEngine.UIElements; class A { object B = new Scale(v); }",
        "using Unity.Transforms; partial struct A : IJobEntity { void Execute(ref Position p, in Heading h) { } }",
        "void F(Position p) { }",
        "class A : Baker<B> { void F(B b) { var e = GetEntity(TransformUsageFlags.None); AddComponent<C>(e); } }",
        "class A : Baker<B> { void F(TransformUsageFlags how) { AddComponent(GetEntity(how), new C()); } }",
        "class A : MonoBehaviour { void F() { gameObject.AddComponent<C>(); GetComponent<C>(); } }",
        "partial class A : SystemBase { void F() { query.GetSingleton<B>(); SystemAPI.GetSingleton<B>(); } }",
        "using static Unity.Entities.SystemAPI; partial class A : SystemBase { float F() => Time.DeltaTime; }",
        "partial class A : SystemBase { float F() => World.Time.DeltaTime + Time.deltaTime; }",
        "using Unity.Entities; using VContainer; class A : GameSystem { [Inject] Score score; }",
        "using Unity.Entities; class A : MonoBehaviour { [Inject] Score score; }",
        "SystemHandle a = World.GetOrCreateSystem<A>(); var b = World.CreateSystem<B>(); b.Update(World.Unmanaged);",
        "struct A : IJobChunk { void Execute(in ArchetypeChunk c, int i, bool b, in v128 m) { c.GetNativeArray(e); } }",
        "EntityQuery query; void F(EntityCommandBuffer b) { EntityManager.DestroyEntity(query); b.DestroyEntity(e); }",
    ],
)
def test_current_code_has_no_findings(source):
    assert found(source) == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Entities\r\n.WithAll<A, B<C>>()\r\n.WithoutBurst().ForEach(f);", [(3, "Entities.ForEach")]),
        ("Query<RefRW<Translation>, A>();\ntypeof(Scale)", [(1, "Translation"), (2, "Scale")]),
        ("Set(e, new Unity.Transforms.Rotation { Value = q });", [(1, "Rotation")]),
        ("public Translation Translation;", [(1, "Translation")]),
        ("GetComponent<GhostComponent>(e)", [(1, "GhostComponent")]),
        ("var n = w.Get<NetworkStreamReceiveSystem>();\nn.Listen(e);", [(2, "NetworkStreamReceiveSystem.Listen")]),
        ("BuildPhysicsWorld build;\nUse(build.PhysicsWorld);", [(2, "BuildPhysicsWorld.PhysicsWorld")]),
        ("var b = system.CreateCommandBuffer().ToConcurrent();", [(1, "EntityCommandBuffer.ToConcurrent")]),
        ("protected override void OnCreateManager() { }", [(1, "OnCreateManager")]),
        ("#if OLD\nclass A : ComponentSystem { }\n#endif", [(2, "ComponentSystem")]),
        ("#if OLD\nTranslation a;\n#else\nRotation a;\n#endif", [(2, "Translation"), (4, "Rotation")]),
        ("using Unity.Transforms;\nclass A { Scale B = new Scale { Value = 2 }; }", [(2, "Scale")]),
        ("Entities.ForEach((ref Rotation r) =>\n{\n    ...", [(1, "Entities.ForEach"), (1, "Rotation")]),
        ("Try this:\n```cs\nTranslation a;\n```\nIt is no ComponentSystem.", [(3, "Translation")]),
        ("class A : : JobComponentSystem {", [(1, "JobComponentSystem")]),
        ("class A : Baker<B> { void Bake(B b) {\nAddComponent(new C { D = b.D }); } }", [(2, "AddComponent(value)")]),
        ("void Bake(B b) { AddComponent(e, new C {\nD = GetEntity(b.D) }); }", [(2, "GetEntity(authoring)")]),
        ("static void Add(this IBaker baker) => baker.AddBuffer<A>();", [(1, "AddBuffer<T>()")]),
        ("protected override void OnUpdate() { this.GetSingleton<Wind>(); }", [(1, "GetSingleton")]),
        ("partial class A : SystemBase { float F() => Time.DeltaTime; }", [(1, "Time.DeltaTime")]),
        ("void OnUpdate(ref SystemState state) { F(state.Time.DeltaTime); }", [(1, "SystemState.Time")]),
        ("using Unity.Entities;\n[Inject] Movers movers;", [(2, "[Inject]")]),
        ("class A : ComponentDataWrapper<Fuel> { }", [(1, "ComponentDataWrapper")]),
        ("void Execute(ref LocalToWorldTransform place) { }", [(1, "LocalToWorldTransform")]),
        ("Buffers buffers;\nvoid F() => buffers = World.GetOrCreateSystem<Buffers>();", [(2, "GetOrCreateSystem")]),
        ("var a = World.GetExistingSystem<A>();\na.Enabled = false;", [(1, "GetExistingSystem")]),
        ("World.GetOrCreateSystem<A>().Update();", [(1, "GetOrCreateSystem")]),
    ],
)
def test_outdated_code_is_found_on_its_line(source, expected):
    assert found(source) == expected


def test_the_oldest_name_dates_the_code_and_the_picture_gives_the_fix():
    session = Session(LAB, {"source": "struct A : IAspect { } // <b>\nComponentDataFromEntity<A> all;"})
    readings, html = session.read(), session.draw().html
    assert (readings["findings"], readings["era"]) == (2, "0.x")
    assert "Now: ComponentLookup" in html
    assert "dependencies" in html
    assert "<b>" not in html


def test_an_unclosed_comment_is_not_a_clean_bill():
    sentence = Session(LAB, {"source": "int a;\n/* ComponentSystem"}).read()["sentence"]
    assert sentence.startswith("Line 2: this comment is never closed")


def test_shuffled_code_gives_findings_on_lines_that_exist():
    generator = random.Random(9)
    pieces = re.findall(r"\w+|\s+|.", Session(LAB).values["source"] + "$@\"'/*#")
    for _ in range(300):
        source = "".join(generator.choices(pieces, k=generator.randint(0, 120)))
        lines = source.split("\n")
        assert all(old.split(".")[-1].strip("[]") in lines[line - 1] for line, old in found(source))
