"""Loads the C# compiler and the common parts of its library ahead of the first answer."""

from contextlib import suppress

from labkit.exercise._runner import check

_ANSWER = """
using Unity.Burst;
using Unity.Collections;
using Unity.Entities;
using Unity.Mathematics;
using Unity.Transforms;
using UnityEngine;

struct Speed : IComponentData { public float3 Value; }

partial struct MoveSystem : ISystem
{
    public void OnUpdate(ref SystemState state)
    {
        foreach (var (place, speed) in SystemAPI.Query<RefRW<LocalTransform>, RefRO<Speed>>())
            place.ValueRW.Position += math.normalizesafe(speed.ValueRO.Value) * SystemAPI.Time.DeltaTime;
    }
}
"""
_TESTS = """
using NUnit.Framework;
using Unity.Entities;
using Unity.Transforms;

class Tests
{
    [Test]
    public void Moves()
    {
        var world = DefaultWorldInitialization.Initialize("Test");
        world.EntityManager.CreateEntity(typeof(LocalTransform), typeof(Speed));
        world.Update();
        Assert.AreEqual(1, 1, $"{1.5f}");
    }
}
"""


def load_csharp() -> None:
    """Checks a small answer, which leaves nothing behind but loaded modules and declared types."""
    check(_ANSWER, "", language="csharp", tests=_TESTS)


def rehearse(source: str, tests: str) -> None:
    """Compiles an exercise's starter and tests without running them, so that the library they use is loaded."""
    from minidots import csharp

    with suppress(csharp.CompileError):
        csharp.compile({"Program.cs": source, "Check.cs": tests})
