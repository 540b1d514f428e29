"""What someone who writes C# is told and shown, without a browser."""

import json
import re

import pytest

from labkit.exercise import check, run
from labkit.exercise._session import Session

TESTS = """using NUnit.Framework;
class Tests { [Test(Description = "Half of four is two.")] public void T() => Assert.AreEqual(2, Maths.Half(4)); }
"""
GAME = """
using Unity.Entities; using Unity.Transforms; using UnityEngine;
enum Mood { Calm, Angry }
struct Player : IComponentData { public Mood Mood; public bool Armed; }
partial class Steering : SystemBase
{
    protected override void OnCreate()
    {
        var player = EntityManager.CreateEntity(typeof(LocalTransform), typeof(LocalToWorld));
        EntityManager.AddComponentData(player, new Player { Mood = Mood.Angry, Armed = true });
        new GameObject().AddComponent<UnityEngine.UI.Text>().text = "<b>Score</b>";
    }
    protected override void OnUpdate()
    {
        foreach (var place in SystemAPI.Query<RefRW<LocalTransform>>())
            place.ValueRW.Position.x += Input.GetAxisRaw("Horizontal");
    }
}
"""


def judge(body, name="Maths"):
    source = f"static class {name}\n{{\n    public static int Half(int x) => {body};\n}}"
    return check(source, "", language="csharp", tests=TESTS)


def asking():
    session = Session(print)
    return lambda **request: json.loads(session.answer(json.dumps(request)))


def test_a_wrong_value_an_exception_and_an_error_each_point_at_the_answer():
    assert judge("x / 2").passed
    wrong = judge("x")
    assert (wrong.message, wrong.expected, wrong.actual, wrong.test_line) == ("Half of four is two.", "2", "4", 2)
    thrown = judge("x / (x - 4)")
    assert (thrown.thrown, thrown.line) == ("DivideByZeroException", 3)
    assert thrown.traceback == "Line 3, in Maths.Half\n    public static int Half(int x) => x / (x - 4);"
    assert [(each.code, each.line) for each in judge("x / 2f").remarks] == [("CS0266", 3)]


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        ("[0, 2]", "{ 0, 2 }"),
        ("[]", "{ }"),
        ("('Play', True, None)", '("Play", true, null)'),
        ("[180.0, 3.1415927410125732, 0.1, 1e300]", "{ 180, 3.1415927, 0.1, 1e+300 }"),
        ("__import__('minidots.mathematics').mathematics.float3(2.5, 2, 3)", "float3(2.5f, 2f, 3f)"),
    ],
)
def test_a_python_check_shows_values_in_csharps_spelling(value, shown):
    for script in (f"assert {value} == 7, 'No.'", f"expect({value}, 7)"):
        assert check("class A { Unity.Mathematics.float3 x; }", script, language="csharp").actual == shown


def test_a_renamed_type_is_blamed_on_the_answer_and_not_on_the_check():
    outcome = judge("x / 2", name="Sums")
    assert outcome.message.startswith("Your code compiles, but the check cannot use it.")
    assert [("'Maths'" in each.message, each.line) for each in outcome.remarks] == [(True, None)]


def test_a_check_without_tests_passes_nobody():
    assert "no [Test]" in check("class A { }", "", language="csharp", tests="class B { }").message


def test_a_flood_is_cut_off_and_a_long_program_is_refused():
    flood = run("for (int i = 0; i < 3000; i++) UnityEngine.Debug.Log(new string('x', 99));", language="csharp")
    assert flood.output.endswith("[Output cut off at 100 KB.]\n")
    assert "200 KB" in run(" " * 300_000, language="csharp").message


def test_a_game_reads_keys_and_is_shown_in_csharps_words():
    ask = asking()
    assert ask(kind="run", source=GAME, language="csharp", frames=0)["hasWorld"]
    for keys in (["ArrowLeft"], ["KeyA"], []):
        frame = ask(kind="step", dt=0.1, width=400, trace=True, keys=keys)
    assert frame["steered"]
    assert "&lt;b&gt;Score" in frame["view"]["html"]
    assert "PlaceRoots" in frame["trace"]["html"]
    assert not re.search(r">[a-z]+_[a-z]", frame["trace"]["html"])
    table = ask(kind="inspect", world=0, archetype=0, chunk=0, width=400)
    cells = dict(zip(table["columns"], table["rows"][0], strict=True))
    assert cells["Player"] == "Mood Angry\nArmed true"
    assert cells["LocalTransform"].startswith("Position (-2, 0, 0)")


def test_the_inspector_shows_a_singletons_containers():
    source = """using Unity.Collections; using Unity.Entities;
    var steps = new NativeArray<int>(new[] { 4, 5, 6, 7 }, Allocator.Persistent);
    var seen = new NativeHashMap<int, int>(4, Allocator.Persistent);
    new World("Map").EntityManager.CreateSingleton(new Field { Steps = steps, Seen = seen });
    struct Field : IComponentData {
        public NativeArray<int> Steps; public NativeList<int> Queue; public NativeHashMap<int, int> Seen;
    }"""
    ask = asking()
    assert ask(kind="run", source=source, language="csharp")["hasWorld"]
    ((_, cell),) = ask(kind="inspect", world=0, archetype=0, chunk=0, width=400)["rows"]
    assert cell == "Steps NativeArray of 4: 4, 5, 6, …\nQueue null\nSeen NativeHashMap"


@pytest.mark.parametrize(("kind", "word"), [("marks", "missing"), ("hover", "count")])
def test_the_editors_offsets_count_an_emoji_as_two(kind, word):
    source = "/* 🧟🧟 */ int count = 1; count += missing;"
    start = source.rindex(word) + 2
    (item,) = asking()(kind=kind, source=source, offset=start + len(word))["items"]
    assert (item["start"], item["end"]) == (start, start + len(word))
