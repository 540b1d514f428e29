"""Lesson 1's `foreach` system, from its C# text, on 50,000 entities. A whole update of the world is timed."""

import re
from pathlib import Path

from bench._movement import ENTITIES
from bench.harness import Bench, Target, Timings, race
from labs.movement.horde import spiral

TARGETS = [Target(against="bitecs", times=2), Target(against="python_job", times=1 / 1.2)]


def _lesson_text() -> str:
    (lesson,) = (Path(__file__).parent.parent / "lessons").glob("01-*.md")
    found = re.search(r"```csharp[^\n]*file=MovementSystem\.cs[^\n]*\n(.*?)```", lesson.read_text("utf-8"), re.DOTALL)
    assert found, f"{lesson.name} no longer has MovementSystem.cs."
    return found[1]


def measure(bench: Bench) -> Timings:
    horde = spiral(ENTITIES)[0]
    columns = {"positions": horde.positions.tolist(), "velocities": horde.velocities.tolist()}
    contenders = {
        "chunkwise": bench.python("bench.contenders.csharp:InCSharp", text=_lesson_text(), entities=ENTITIES),
        "python_job": bench.python("bench.contenders.csharp:PythonJob", entities=ENTITIES),
        "bitecs": bench.javascript("csharp.js:bitecs", **columns),
    }
    # JavaScript calculates with doubles, and the engine with floats.
    return race(contenders, steps=100, rounds=21, tolerance=1e-2)
