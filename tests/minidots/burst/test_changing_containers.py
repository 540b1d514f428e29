"""Loops over a container that the loop itself changes, and containers as conditions: compiled against plain."""

import textwrap

import pytest
from support.jobs import define, outcome

from minidots import Allocator, NativeList, NativeParallelMultiHashMap, World

SOURCE = """
@component(buffer=True)
class Step:
    value: int
@component
class Log:
    count: int
    trace: int
    target: Entity
@burst
@job
def walk(steps: RW[Step], log: RW[Log], listed: NativeList[Step], cells: NativeParallelMultiHashMap[int, Step]):
"""
LOOPS = {
    "for step in items:": "0",
    "for index, step in enumerate(items, 3):": "index",
    "for step in reversed(items):": "0",
    "for index, step in enumerate(reversed(items)):": "index",
    "for step, index in zip(items, range(12)):": "index",
    "for step, other in zip(items, reversed(items)):": "other.value",
}
CHANGES = [
    "items.add(Step(log.count))",
    "items.remove_at_swap_back(0)",
    "items.clear()",
    "items[len(items) - 1] = Step(50)",
]


def both_ways(body, kept):
    scope = define(SOURCE + textwrap.indent(body, "    "))
    Step, Log, results = scope["Step"], scope["Log"], []
    for job in (scope["walk"], scope["walk"].without_burst):
        world = World()
        entity = world.create(Step, Log)
        listed = kept(NativeList(Step, Allocator.PERSISTENT))
        cells = kept(NativeParallelMultiHashMap(int, Step, 4, Allocator.PERSISTENT))
        for value in range(9):
            world.buffer(entity, Step).add(Step(value))
            listed.add(Step(value))
            cells.add(value % 2, Step(value))
        error = outcome(lambda: job.run(world, listed=listed, cells=cells))  # noqa: B023
        results.append((error and error[0], world.get(entity, Log), [*world.buffer(entity, Step)], [*listed]))
    assert results[0] == results[1]
    return results[0][1]


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("loop", LOOPS)
@pytest.mark.parametrize("items", ["steps", "listed"])
def test_a_sequence_that_changes(kept, items, loop, change):
    note = f"log.count += 1\n log.trace = log.trace * 31 + step.value + {LOOPS[loop]}"
    both_ways(f"items = {items}\n{loop}\n {note}\n if log.count < 8: {change}", kept)


def test_enumerate_meets_the_elements_that_are_added(kept):
    body = "for index, step in enumerate(steps):\n log.count += 1\n if index < 7: steps.add(Step(index))"
    assert both_ways(body, kept).count == 16


@pytest.mark.parametrize("change", ["pass", "cells.add(0, step)", "cells.add(log.count, step)"])
def test_a_map_that_changes(kept, change):
    note = "log.count += 1\n log.trace = log.trace * 31 + step.value * index"
    both_ways(f"for index, step in enumerate(cells.values_for_key(0)):\n {note}\n if log.count < 4: {change}", kept)


@pytest.mark.parametrize(
    ("body", "count"),
    [
        ("log.count = 1 if log.target else 2", 2),
        ("log.count = (log.target or Entity(7, 1)).index", 7),
        ("steps.clear()\nlog.count = (not steps) + 2 * bool(listed) + 4 * bool(cells)", 7),
        ("while listed:\n listed.remove_at_swap_back(0)\n log.count += 1", 9),
        ("log.count = bool(range(log.count)) + 2 * bool(float3())", 2),
        ("row, column = divmod(log.count - 14, 4)\nlog.count = row * 10 + column", -38),
        ("log.count = int(divmod(log.count + 7.5, 2)[1] * 2)", 3),
    ],
)
def test_conditions_and_divmod(kept, body, count):
    assert both_ways(body, kept).count == count
