import random
import re
from pathlib import Path

import pytest

from labkit import Session, find_labs

LAB = find_labs(Path(__file__).parents[2] / "labs")["struct-inspector"].lab_class
HORDE = (Path(__file__).parent / "csharp_samples" / "Horde.cs").read_text(encoding="utf-8")


def read(source):
    return Session(LAB, {"source": source}).read()


def sizes(source):
    return {name.removeprefix("size_"): value for name, value in read(source).items() if name.startswith("size_")}


@pytest.mark.parametrize(
    ("source", "size"),
    [
        ("struct S { byte A; double B; byte C; }", 24),
        ("struct S { bool A; Entity B; short C; }", 16),
        ("struct S { float A, B; byte c; const int V = 2; static int N; float Span => B - A; }", 12),
        ("enum E : byte { A } struct S { E A; E B; ushort C; }", 4),
        ("[StructLayout(LayoutKind.Sequential, Pack = 1)] struct S { byte A; int B; short C; }", 7),
        ("[StructLayout(LayoutKind.Sequential, Size = 0x20)] struct S { int A; }", 32),
        ("[StructLayout(LayoutKind.Explicit)] struct S { [FieldOffset(0)] long A; [FieldOffset(8)] byte B; }", 16),
        ("unsafe struct S { const int N = 1 << 2; byte A; fixed int B[N + 1], C[sizeof(short)]; }", 32),
        ("unsafe struct S { byte A; Unknown* B; delegate* unmanaged[Cdecl]<int, void> C; }", 24),
        ("namespace A.B; using V = Unity.Mathematics.float3x3; struct S { V A; global::System.Int16 B; }", 40),
        ("struct S { byte A; FixedString32Bytes B; }", 34),
        ("struct S { byte A; FixedList32Bytes<int> B; BlobAssetReference<Unknown> C; }", 48),
        ("struct S { int A { get; } = 3; static long B { get; set; } int C { get => A; } int? D; }", 12),
        ("partial struct S { int A; } partial struct S { int B; }", 8),
        ("record struct S(int A, double B);", 16),
        ("struct Entity { byte A; } struct S { Entity A; }", 1),
        ("struct P<T> { T A; byte B; } struct S { P<P<long>> A; }", 24),
        ("struct S { static Map<int, long, int> M = new Map<int, long, int>(), N; int A, B, C; }", 12),
        ('struct S { const string A = """\n " } """; byte B; int I.C<T>(T x) where T : struct { } }', 1),
        ("#define X\nstruct S {\n#if X && !(Y || Z)\nint A;\n#elif X\nlong A;\n#else\nit's \"\n#endif\n}", 4),
        ("Here is my code:\n```csharp\npublic struct S { int A; }\n```", 4),
        ("Here is my code:\npublic struct S { int A; }", 4),
        ("struct S { int A; void F() { no code at all; } }", 4),
        ("struct S { float Speed = 2f; int[] Table => [1, 2]; }", 4),
        ("struct S { PhysicsDamping Drag; PhysicsGravityFactor Gravity; }", 12),
        ("using Unity.Entities; struct S { SceneReference Room; Entity Key; }", 24),
        ("struct S { ComponentType A; Unity.Core.TimeData B; }", 24),
        ("struct S { NativeList<Entity> Seen; int Best; }", 16),
        ("struct S { NativeArray<int> A; NativeQueue<int>.ParallelWriter B; }", 32),
        ("struct S { UnsafeList<float3> Points; }", 24),
        ("using Unity.Physics; struct S { Material A; CollisionResponsePolicy B; }", 16),
    ],
)
def test_size(source, size):
    assert sizes(source)["S"] == size


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("struct S : IComponentData {\n string Name; }", "Line 2: Name (string) is managed"),
        ("struct S : IComponentData { int[] Ids; }", "Ids (int[]) is a managed array"),
        ("class C {} struct S : IComponentData { C Ref; }", "Ref (C) is a managed class"),
        ("struct S : IComponentData { event Action Died; }", "Died"),
        ("using System; struct S : IComponentData { Random R; }", "is a managed class"),
        ("struct S : IComponentData { Mystery M; }", "M (Mystery) is an unknown type"),
        ("struct S : IComponentData { Mine.float3 M; }", "unknown type"),
        ("struct I { Mystery M; } struct S : IComponentData { I Inner; }", "Mystery"),
        ("using Mine; struct S : IComponentData { Plane A; }", "unknown type"),
        ("struct S : IComponentData { S Next; }", "contains itself"),
        ("struct G<T> { G<G<T>> A; T B; } struct S : IComponentData { G<int> A; }", "no size"),
        ("using A = System.Nullable<A>; struct S : IComponentData { A B; }", "deep"),
        ("struct S : IComponentData { fixed int A[Limits.Most]; }", "'Limits.Most' is not a known"),
        ("struct S : IComponentData { const int N = N; fixed int A[N]; }", "'N' is not a known"),
        ("[StructLayout(LayoutKind.Sequential, Size = 5)] struct S : IComponentData { int A; }", "Size = 8"),
        ("[StructLayout(LayoutKind.Auto)] struct S : IComponentData { int A; }", "up to the runtime"),
        ("[StructLayout(LayoutKind.Explicit)] struct S : IComponentData { int A; }", "needs a [FieldOffset]"),
        ("struct S : IComponentData { int A\n public int B; }", "a ';' is missing"),
        (
            "namespce N { struct S : IComponentData { } }",
            "Line 1: 'namespce' is not a keyword. Did you mean 'namespace'?",
        ),
        ("struct S : IComponentData { int A; ... }", "'..' does not fit"),
        ("\nstruct S : IComponentData { int A;", "The '{' on line 2 is still open"),
        ("struct S : IComponentData { int A; } struct S { }", "also declared"),
        ("#if UNITY_EDITOR\nstruct S : IComponentData { }\n#endif", "line 2 is left out by an #if"),
        ("class A {" * 500 + "}" * 500, "limit of 64"),
    ],
    ids=lambda value: value[:50],
)
def test_what_has_no_certain_size_is_named_and_not_guessed(source, words):
    readings = read(source)
    assert "size_S" not in readings
    assert readings["capacity"] is None
    assert words in readings["sentence"]


@pytest.mark.parametrize(
    ("source", "capacity"),
    [
        ("struct A : IComponentData { fixed byte B[248]; }", 63),
        ("interface IMine : IComponentData { } struct A : IMine { fixed byte B[248]; }", 63),
        ("struct A : IComponentData { fixed byte B[248]; } struct Helper { float4x4 M; }", 63),
        ("struct A : IComponentData { fixed byte B[248]; } struct T : IComponentData { }", 63),
        ("struct A : ISharedComponentData { fixed byte B[248]; }", 128),
        ("struct A : IBufferElementData { int B; }", 107),  # 16 + 32 × 4 B each: the arrays pad to 896 + 15,424 B.
        ("[InternalBufferCapacity(0)] struct A : IBufferElementData { float4x4 B; }", 128),
        ("[MaximumChunkCapacity(10)] struct A : IComponentData { int B; }", 10),
        ("struct A : IComponentData { fixed byte B[20000]; }", None),
    ],
)
def test_capacity(source, capacity):
    assert read(source)["capacity"] == capacity


@pytest.mark.parametrize("source", [HORDE, "\ufeff" + HORDE.replace("\n", "\r\n"), HORDE.replace("    ", "\t\xa0")])
def test_a_whole_file(source):
    assert sizes(source) == {"Wounds": 32, "Senses": 56, "Cone": 16, "Waypoint": 12, "Faction": 4, "Zombie": 1}
    # 8 + 32 + 56 + (16 + 8 × 12) + 4 = 212 B each, and 76 of them pad to 16,192 B.
    assert read(source)["capacity"] == 76


def test_a_native_container_is_sized_for_a_player_build_with_a_note():
    def html(field):
        return Session(LAB, {"source": f"struct S : IComponentData {{ {field} Seen; }}"}).draw().html

    assert "player build" in html("NativeList<int>")
    assert "player build" not in html("UnsafeList<int>")


@pytest.mark.parametrize("base", ["ISystem", "IJobEntity", "IJobParallelFor", "ITriggerEventsJob", "IAspect", "IMine"])
def test_systems_and_jobs_are_passed_over(base):
    source = f"interface IMine : IJob {{ }} struct Fuel : IComponentData {{ float A; }} struct B : {base} {{ C D; }}"
    assert sizes(source) == {"Fuel": 4}
    assert "no size" not in read(source)["sentence"]


def test_a_bad_struct_leaves_the_others_and_shared_names_are_qualified():
    source = "struct Bad { int A int B; } namespace X { struct S { int A; } } namespace Y { struct S { long A; } }"
    assert sizes(source) == {"X_S": 4, "Y_S": 8}


def test_the_picture_gives_padding_and_a_better_order_and_keeps_markup_as_text():
    html = Session(LAB, {"source": "struct S { byte A; double B; byte C; } struct T { List<script> D; }"}).draw().html
    assert "In this order it takes 16 B: B, A, C." in html
    assert html.count(">padding<") == 2
    assert "&lt;script&gt;" in html
    assert "<script" not in html


@pytest.mark.parametrize("piece", ["public ", "public int F() ", "class A where ", "$"])
def test_a_long_run_of_nonsense_is_read_once(piece):
    """Going back over it after each fault would take minutes."""
    assert "Line 1: " in read("struct S : IComponentData {" + piece * (100_000 // len(piece)) + "}")["sentence"]


def test_damaged_files_give_a_result_or_a_located_error():
    generator = random.Random(7)
    pieces = re.findall(r"\w+|\s+|.", HORDE)
    located = 0
    for _ in range(300):
        damaged = list(pieces)
        for _ in range(generator.randint(1, 4)):
            start = generator.randrange(len(damaged))
            damaged[start : start + generator.randint(0, 3)] = generator.sample(pieces, generator.randint(0, 2))
        readings = read("".join(damaged))
        if readings["capacity"] is None:
            assert re.search(r"[Ll]ine \d+|not even one|None of these", readings["sentence"])
            located += 1
    assert 0 < located < 300
