"""Seeded random programs give the same results, and the same errors, compiled and as plain Python."""

import math
import random

import pytest
from support.container_programs import random_container_program
from support.jobs import define, outcome
from support.programs import random_program

from minidots import Allocator, NativeArray, NativeList, NativeParallelMultiHashMap, SafetyError, World
from minidots.mathematics import float3

LENGTH = 39


def run(job, item, seed):
    chance = random.Random(seed)

    def number():
        return chance.choice([0.0, 1.0, math.inf, math.nan, 3e9]) if chance.random() < 0.06 else chance.uniform(-3, 3)

    def whole():
        return chance.randint(-9, 9) if chance.random() < 0.7 else chance.randint(-(2**31), 2**31 - 1)

    def vector():
        return float3(number(), number(), number())

    def record():
        return item(vector(), number(), whole(), whole(), whole(), chance.random() < 0.5, whole(), vector())

    makers = {"xs": (float, number), "ks": (int, whole), "items": (item, record), "ys": (float, number)}
    arrays = {
        name: NativeArray(kind, [make() for _ in range(LENGTH + 1)], Allocator.PERSISTENT)
        for name, (kind, make) in (makers | {"vs": (float3, vector)}).items()
    }
    error = outcome(lambda: job.run(length=LENGTH, f=number(), k=whole(), **arrays))
    contents = {name: [repr(value).replace("-0.0", "0.0") for value in array] for name, array in arrays.items()}
    for array in arrays.values():
        array.dispose()
    return error and error[0], contents


def compare(seed):
    source = random_program(seed)
    scope = define(source)
    job, item = scope["program"], scope["Item"]
    (error, contents), (plain_error, plain_contents) = run(job, item, seed), run(job.without_burst, item, seed)
    assert error is plain_error, source
    assert plain_error in (None, IndexError, ZeroDivisionError), source
    for name, values in contents.items():
        for index, pair in enumerate(zip(values, plain_contents[name], strict=True)):
            assert pair[0] == pair[1], f"{name}[{index}]: {pair}\n{source}"


@pytest.mark.parametrize("seed", range(90))
def test_compiled_and_plain_agree(seed):
    compare(seed)


def run_on_containers(job, step, log):
    world = World()
    entities = [world.create(step, log(trace)) for trace in (3, 11, 705)]
    with (
        NativeList(step, Allocator.PERSISTENT, capacity=4) as listed,
        NativeParallelMultiHashMap(int, step, 4, Allocator.PERSISTENT) as cells,
    ):
        for value in range(7):
            listed.add(step(value))
            cells.add(value % 3, step(value))
            world.buffer(entities[value % 2], step).add(step(value))
        error = outcome(lambda: job.run(world, listed=listed, cells=cells))
        found = [(world.get(entity, log), list(world.buffer(entity, step))) for entity in entities]
        return error and error[0], found, list(listed), cells.items()


def compare_on_containers(seed):
    source = random_container_program(seed)
    scope = define(source)
    job, kinds = scope["program"], (scope["Step"], scope["Log"])
    plain = run_on_containers(job.without_burst, *kinds)
    assert plain[0] in (None, IndexError, ValueError, SafetyError), source
    assert run_on_containers(job, *kinds) == plain, source
    return plain[0]


@pytest.mark.parametrize("seed", range(30))
def test_compiled_and_plain_agree_on_containers_that_change(seed):
    compare_on_containers(seed)
