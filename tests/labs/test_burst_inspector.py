import sys

import pytest

from labkit import Session
from labs.burst_inspector import BurstInspector
from labs.burst_inspector.examples import EXAMPLES
from labs.burst_inspector.report import compile_text

CSHARP = EXAMPLES["heal"][1]
# What the lab started from while it took only Python. Saved drafts and links still hold such text.
HEAL = """\
from minidots import RW, burst, component, job

@component
class Health:
    value: float

@burst
@job
def heal(health: RW[Health], dt: float):
    healed = health.value + 5 * dt
    health.value = min(healed, 100)
"""
NEXT_LINE = HEAL.count("\n") + 1


@pytest.mark.parametrize(
    ("example", "loops"), [("heal", 1), ("branch", 1), ("move", 1), ("early_exit", 0), ("chain", 0), ("managed", None)]
)
def test_examples_do_what_the_lesson_says(example, loops):
    session = Session(BurstInspector, {"example": example})
    assert session.read()["vectorised"] == loops
    assert bool(session.read()["simd_instructions"]) == bool(loops)
    session.set(simd=False, listing="wasm", whole=True)
    assert not session.read()["simd_instructions"]


@pytest.mark.parametrize(
    ("source", "heading"),
    [(CSHARP, ";; 12: health.Value = math.min(healed, 100);"), (HEAL, ";; 11: health.value = min(healed, 100)")],
    ids=["csharp", "python"],
)
def test_instructions_stand_under_their_source_line(source, heading):
    rows, _ = Session(BurstInspector, {"source": source}).lab.rows()
    assert not any("chunks[" in row for row in rows)
    store = next(place for place, row in enumerate(rows) if "store" in row)
    assert [row for row in rows[:store] if row.startswith(";;")][-1] == heading


def with_body(body, members=""):
    """The body is on line 11, and the members on line 8."""
    return CSHARP.replace("float healed = health.Value + 5 * Dt;", f"float healed = 1; {body}").replace(
        "public float Dt;", members
    )


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (with_body("healed = 1.5;"), 11, "CS0664"),
        (with_body("healed = ;"), 11, "CS1525"),
        (with_body("healed = F(3);", "static int F(int n) => F(n - 1);"), 8, "calls itself"),
        (with_body("", "public string Name;"), 0, "no reference types"),
        (CSHARP.replace("[BurstCompile]", ""), 0, "There is no job here"),
        ("", 0, "There is no job here"),
        (with_body("healed = N;", "static readonly int N = F(); static int F() { while (true) { } }"), 0, "too much"),
        (
            with_body("healed = S.N;")
            + "[BurstCompile] static class S { public static readonly int N = F(); "
            + "[BurstCompile] static int F() { while (true) { } } }",
            0,
            "too much",
        ),
    ],
    ids=["type", "syntax", "recursion", "field", "unmarked", "empty", "endless", "endless and compiled"],
)
def test_csharp_is_refused_with_its_line_and_reason(text, line, words):
    refusal = compile_text(text).refusal
    assert words in refusal.message
    assert refusal.line == line


def test_csharp_jobs_with_containers_compile_and_nothing_runs(capsys):
    fields = """
        static readonly float3 Up = math.up();
        public EntityCommandBuffer.ParallelWriter Commands;
        public ComponentLookup<Other> Others;
        public Unity.Collections.NativeParallelHashMap<int, float> Doses;"""
    body = """while (health.Value < Up.y) UnityEngine.Debug.Log("ran");
        Commands.DestroyEntity(0, Others[default].Next); healed = Doses[3];"""
    report = compile_text(with_body(body, fields) + "struct Other : IComponentData { public Entity Next; }")
    assert (report.refusal, report.jobs) == (None, ["Heal"])
    assert not capsys.readouterr().out


def test_constants_structs_methods_helpers_and_options_compile():
    report = compile_text('''
import math
from minidots import *
from minidots.mathematics import float3 as vector
RATE: float = -2 ** 3 * math.pi / math.sqrt(2)
UP = vector(0, 1, 0) * 2 + vector.zero

@component(enableable=True)
class Zombie:
    """A tag."""

@component
class Body:
    place: vector = UP
    @property
    def height(self): return self.place.y

def scaled(value: "anything", by=RATE): return value * by

@burst
@job(with_all=[Zombie])
def rise(body: RW[Body]):
    body.place += UP * scaled(body.height)
''')
    assert (report.refusal, report.jobs) == (None, ["rise"])


@pytest.mark.parametrize(
    "text",
    [
        "while True: pass",
        "print('ran')",
        "import os",
        "from os import path",
        "from minidots import _world",
        "X = print('ran')",
        "X = [0 for _ in range(10 ** 12)]",
        "X = 9 ** 9 ** 9",
        "X = 1 << 10 ** 12",
        "X = (1,) * 10 ** 12",
        "X = 1 / 0",
        "X = heal.function",
        "X = Health.__mro__",
        "def f(x=print('ran')): pass",
        "class Thing: pass",
        "def broken(:",
    ],
)
def test_what_would_run_is_refused_at_its_line(text, capsys):
    assert compile_text(HEAL + text).refusal.line == NEXT_LINE
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    "text",
    [
        "def float3(): print('ran')\nX = float3()",
        "def job(f): print('ran')\n@job\ndef g(): pass",
        "@job\ndef g(x: \"print('ran')\"): pass",
        "@component\nclass C:\n    x: \"print('ran')\"",
        "@component\nclass C:\n    print('ran')",
        "@component\nclass C:\n    def __new__(cls): print('ran')",
        "A = (1, 1)\n" + "A = (A, A)\n" * 60,
        "@component\nclass A:\n    x: int\n" + "@component\nclass A:\n    x: A\n    y: A\n" * 60,
        "    t = (1,) * 2000000000",
        "    t = (1,)\n" + "    t = t + t\n" * 60,
        "    t = (1,)\n" + "    t = (*t, *t)\n" * 60,
        "    x = sum(a for a in range(200) for b in range(200) for c in range(200) for d in range(200))",
        "X = " + "-" * 5000 + "1",
        "\0",
    ],
    ids=lambda text: ascii(text[:40]),
)
def test_indirect_calls_and_runaway_sizes_are_refused(text, capsys):
    tracer = sys.gettrace()
    assert compile_text(HEAL + text).refusal
    assert not capsys.readouterr().out
    assert sys.gettrace() is tracer


def test_an_endless_job_is_only_compiled(capsys):
    assert compile_text(HEAL + "    while dt > 0:\n        print('ran')").jobs == ["heal"]
    assert not capsys.readouterr().out
