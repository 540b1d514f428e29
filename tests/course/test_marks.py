"""Every Python exercise's check refuses a solution with one mistake in it, and accepts other fair answers.

`chunkwise check` runs the answers that the lessons hold. For one exercise: `pytest tests/course/test_marks.py -k ID`.
"""

import ast

import pytest
from support.lesson_rules import ROOT
from support.mutants import mutants, without_demonstration

from chunkwise.course import load_course
from labkit.exercise import check

VERSIONS = {
    exercise.id: version
    for lesson in load_course(ROOT).lessons
    for exercise in lesson.exercises
    for version in exercise.versions
    if version.language == "python"
}

# Mutants that still do all that the task asks, so they have to pass. Each is given by a part of its description.
HARMLESS = {
    # The simulation group is the default.
    "order-camera": ["update_in_group(SimulationSystemGroup) -> nothing"],
    # Only whether `near` is 0 matters.
    "burst-vectorise-the-search": ["near += 1 -> near = 1", "near += 1 -> near += 2"],
    # The offsets are symmetric.
    "boids-search-the-cells": ["(x - dx, y + dy, z + dz)", "(x + dx, y - dy, z + dz)", "(x + dx, y + dy, z - dz)"],
    # The task does not ask for a parallel job.
    "stun-never-lands": ["-> stun.schedule(state)"],
    # The prefab's name is free, the server sends no GoInGame of its own, and a request may wait for the next frame.
    "netcode-admit": ["GhostPrefab('reyalP'", "state.query(with_all=[GoInGame])", "requests.entities: (once)"],
    # Elevenths are fine enough, and fit in as many bytes as tenths.
    "netcode-fields": ["quantization=11"],
    # Stamina never goes below zero.
    "prediction-stamina": ["stamina.ticks != 0"],
}

# Other ways to answer, each as the edits that make it from the solution.
FAIR = [
    ("baking-turret", {"math.radians(authoring.degrees_per_second)": "authoring.degrees_per_second * 0.017453293"}),
    ("baking-stale-guard", {"self.depends_on(authoring.weapon)": "authoring.weapon; self.depends_on(weapon)"}),
    ("order-camera", {"@update_in_group(SimulationSystemGroup)\n@update_after(MoveSystem)": (
        "from minidots import PresentationSystemGroup\n@update_in_group(PresentationSystemGroup)"
    )}),
    ("jobs-measure-distances", {"TEMP_JOB": "PERSISTENT", "handle.complete()": "world.complete_all_jobs()"}),
    ("jobs-measure-distances", {"results.dispose()": "results.dispose(handle).complete()"}),
    ("dependencies-bite", {"healths[attack.target] = Health(left)": "healths[attack.target].value = left"}),
    ("commands-keep-order", {"ChunkIndexInQuery": "EntityIndexInQuery"}),
    ("burst-remove-the-list", {"(2.0, 5.0, 9.0)": "(9, 5, 2)"}),
    ("burst-vectorise-the-search", {"if gaps[i] < reach:\n            near += 1": "near = near or gaps[i] < reach"}),
    ("boids-search-the-cells", {"return found": "return set(found)"}),
    ("boids-search-the-cells", {"cells.get((x + dx, y + dy, z + dz), [])": (
        "cells[cell] if (cell := (x + dx, y + dy, z + dz)) in cells.keys() else ()"
    )}),
    ("kinds-quiet-filter", {"health in state.query(RO[Health]):": "health in state.query(Health):"}),
    ("stun-never-lands", {"with_disabled": "with_present"}),
    ("stun-never-lands", {"with_disabled": "with_none"}),
    ("stun-convert-tag", {"return horde": "return list(horde)"}),
    ("netcode-admit", {"world.destroy(request)": "state.command_buffer().destroy(request)"}),
]  # fmt: skip


@pytest.mark.parametrize("name", VERSIONS)
def test_a_check_notices_every_mistake_in_the_solution(name):
    solution, script = VERSIONS[name].solutions[0].code, VERSIONS[name].check.code
    unchanged = check(ast.unparse(without_demonstration(solution)), script)
    assert unchanged.passed, unchanged.message
    made = mutants(solution)
    assert made
    passed = {mutant.change for mutant in made if check(mutant.source, script).passed}
    harmless = set()
    for text in HARMLESS.get(name, []):
        (change,) = (mutant.change for mutant in made if text in mutant.change)
        harmless.add(change)
    assert passed == harmless


@pytest.mark.parametrize(("name", "edits"), FAIR, ids=[name for name, _ in FAIR])
def test_a_check_accepts_another_fair_answer(name, edits):
    answer = VERSIONS[name].solutions[0].code
    for old, new in edits.items():
        assert old in answer
        answer = answer.replace(old, new)
    outcome = check(answer, VERSIONS[name].check.code)
    assert outcome.passed, outcome.message
