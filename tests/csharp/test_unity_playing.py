"""What only Python sees of a C# game: its keys, its worlds, and the outcomes of tests that fail."""

import pytest

from minidots import World, csharp
from minidots.csharp.unity.play import Game
from minidots.csharp.unity.testing import run_tests

USINGS = """
using System; using System.Collections; using NUnit.Framework; using Unity.Entities; using Unity.NetCode;
using UnityEngine; using UnityEngine.TestTools;
"""


def test_keys_reach_input():
    program = csharp.compile(USINGS + """
        public partial struct Keys : ISystem {
            public void OnUpdate(ref SystemState state) => Console.Write(
                $"{Input.GetAxis("Horizontal")}{(Input.GetKeyDown(KeyCode.Space) ? "v" : "")}" +
                $"{(Input.GetButton("Jump") ? "=" : "")}{(Input.GetKeyUp("space") ? "^" : "")} ");
            public void OnDestroy(ref SystemState state) => Console.Write("end");
        }""")  # fmt: skip
    printed = []
    with program.running(printed.append), Game(program) as game:
        for keys in (["Space", "KeyA"], ["Space", "ArrowRight", "NoSuchKey"], []):
            game.step(keys=keys)
    assert "".join(printed) == "-1v= 1= 0^ end"


def test_a_python_world_runs_a_csharp_system():
    program = csharp.compile(USINGS + """
        public struct Age : IComponentData { public int Frames; }
        public partial struct Ageing : ISystem {
            public void OnUpdate(ref SystemState state) {
                foreach (var age in SystemAPI.Query<RefRW<Age>>()) age.ValueRW.Frames++;
            }
        }""")  # fmt: skip
    world = World()
    entity = world.create(program.Age(4))
    world.add_system(program.Ageing)
    world.update()
    assert world.get(entity, program.Age).Frames == 5


FAILURES = {
    'Assert.AreEqual(1, 2, "Count")': "Count\nExpected: 1\nBut was:  2",
    "Assert.AreEqual(1f, 1.5f, 0.1f)": "Expected: 1 +/- 0.1\nBut was:  1.5",
    "Assert.That(new[] { 1 }, Is.Not.EquivalentTo(new[] { 1 }))": "Expected: not < 1 >, in any order\nBut was:  < 1 >",
    "CollectionAssert.AreEquivalent(new[] { 1 }, new[] { 2 })": "Expected: < 1 >, in any order\nBut was:  < 2 >",
    'StringAssert.Contains("b", "a")': 'Expected: a text that contains "b"\nBut was:  "a"',
    "Assert.Throws<Exception>(() => { })": "Expected: Exception\nBut was:  no exception",
    'Assert.DoesNotThrow(() => throw new Exception("Oh"))': "Expected: no exception\nBut was:  Exception: Oh",
    "Assert.Fail()": "Assert.Fail was called.",
    "Unity.Assertions.Assert.IsFalse(true)": "Assertion failed.",
    'LogAssert.Expect(LogType.Log, "Hi")': 'Expected this line in the Console, but it was not logged: "Hi"',
    'throw new ArgumentException("Bad")': "ArgumentException: Bad\n  at Tests.",
}


def test_a_failed_test_says_what_it_expected_and_where():
    methods = [f"[Test] public void Test{number}() {{ {code}; }}" for number, code in enumerate(FAILURES)]
    outcomes = list(run_tests(csharp.compile(USINGS + "class Tests {\n" + "\n".join(methods) + "}")))
    assert [each.failure[: len(text)] for each, text in zip(outcomes, FAILURES.values(), strict=True)] == [
        *FAILURES.values()
    ]
    assert [each.line for each in outcomes] == list(range(5, 5 + len(FAILURES)))


def test_cases_get_their_arguments_and_fresh_statics():
    program = csharp.compile(USINGS + """
        class Tests {
            static float total;
            [TestCase(2), TestCase(3), TestCase(2, 2), Description("Adds")]
            public static void Add(float x) => Assert.AreEqual(2, total += x);
        }""")  # fmt: skip
    assert [(each.name, each.description, each.failure.split("\n")[0]) for each in run_tests(program)] == [
        ("Add(2)", "Adds", ""),
        ("Add(3)", "Adds", "Expected: 2"),
        ("Add(2, 2)", "Adds", "ArgumentException: Add has 1 parameters, but is given 2."),
    ]


SCENE = """
public class Holder : MonoBehaviour { public GameObject Prefab; }
public class HolderBaker : Baker<Holder> {
    public override void Bake(Holder holder) => GetEntity(holder.Prefab, TransformUsageFlags.Dynamic);
}
static class Scenes { [Chunkwise.Scene] static void Scene() { var o = GameObject.CreatePrimitive(0); %s } }
"""
GHOST = "var ghost = o.AddComponent<GhostAuthoringComponent>();"
PREFAB = "new GameObject().AddComponent<Holder>().Prefab = o;"


@pytest.mark.parametrize(
    "code, advice",
    [
        (SCENE % GHOST, "make it a prefab"),
        (SCENE % (GHOST + PREFAB + "ghost.DefaultGhostMode = GhostMode.OwnerPredicted;"), "Set HasOwner"),
        (SCENE % "o.AddComponent<Rigidbody>(); o.AddComponent<BoxCollider>();", "one collider"),
        (SCENE % "o.AddComponent<Rigidbody>(); o.GetComponent<SphereCollider>().center = Vector3.up;", "centred"),
        ("struct Aim : IRpcCommand { public Entity Target; }", "send its ghostId"),
        ("[GhostEnabledBit] struct Shield : IComponentData { }", "IEnableableComponent"),
        ("class A : ClientServerBootstrap { } class B : ClientServerBootstrap { }", "Only one"),
        ("class Program { static void Main() => ClientServerBootstrap.CreateServerWorld(null); }", "a game starts"),
        (
            "[CreateAfter(typeof(B))] partial struct A : ISystem { } "
            "[CreateAfter(typeof(A))] partial struct B : ISystem { }",
            "form a cycle",
        ),
    ],
)
def test_a_game_that_cannot_start_says_why(code, advice):
    with pytest.raises(csharp.RunError, match=advice):
        csharp.compile(USINGS + code).run(1)
