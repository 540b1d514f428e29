"""Every message code has a wording for C#, with Unity's exception and none of Python's names."""

import re
from pathlib import Path
from string import Formatter

import pytest
from support.horde import Health, Stunned, Waypoint, Zombie

import minidots
from minidots import (
    RO,
    RW,
    Allocator,
    Blob,
    Entity,
    EntityCommandBuffer,
    NativeArray,
    System,
    World,
    burst,
    job,
    parallel_for,
    single_job,
    update_before,
)
from minidots._errors import csharp, wording
from minidots._errors.csharp import exception_in_csharp, text_in_csharp
from minidots.mathematics import Random

PYTHON_NAMES = re.compile(
    r"[a-zA-Z]_[a-zA-Z]|@\w|\bR[OW]\b|\w=|\b(world|state)\.[a-z]|\.[A-Z]{4}|\bTrue\b|NumPy|\(\.\.\.\)"
)


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_no_wording_for_csharp_has_a_name_from_python():
    words = {code: re.sub(r"\{.*?\}", "X", template) for code, template in csharp.WORDINGS.items()}
    assert {code: text for code, text in words.items() if PYTHON_NAMES.search(text)} == {}


def test_the_tables_hold_only_codes_that_the_engine_uses():
    sources = [path for path in Path(minidots.__file__).parent.rglob("*.py") if path.parent.name != "_errors"]
    quoted = {word for path in sources for word in re.findall(r'"(\w+)"', path.read_text(encoding="utf-8"))}
    if quoted:  # The browser's copy of the engine is compiled, and has only some of its sources.
        assert csharp.WORDINGS.keys() - quoted == set()
    assert csharp.EXCEPTIONS.keys() <= csharp.WORDINGS.keys() == wording.WORDINGS.keys()


def test_a_wording_for_csharp_needs_no_argument_that_pythons_lacks():
    extra = {code: fields(text) - fields(wording.WORDINGS[code]) for code, text in csharp.WORDINGS.items()}
    assert {code: names for code, names in extra.items() if names} == {"not_a_system": {"name"}}


@job
def heal(health: RW[Health]):
    health.value += 1


@job
def look(health: RO[Health]):
    pass


@burst
@parallel_for
def overrun(index: int, numbers: RW[NativeArray[int]]):
    numbers[index] = 1


@burst
@single_job
def roll(numbers: RW[NativeArray[int]], seed: int, high: int):
    numbers[0] = Random(seed).next_int(5, high)


@burst
@single_job
def divide(numbers: RW[NativeArray[int]]):
    numbers[0] = 7 // numbers[1]


def numbers():
    return NativeArray(int, 2, Allocator.TEMP_JOB)


def race(world):
    heal.schedule(world)
    look.schedule(world, depends_on=minidots.JobHandle())


def use_disposed(world):
    array = numbers()
    array.dispose()
    array[0]


def use_expired(world):
    buffer = world.buffer(world.create(Waypoint), Waypoint)
    world.destroy(world.create())
    len(buffer)


def play_twice(world):
    commands = EntityCommandBuffer()
    commands.playback(world)
    commands.playback(world)


def play_set_on_missing(world):
    commands = EntityCommandBuffer()
    commands.set(world.create(Zombie), Health(1))
    commands.playback(world)


def play_set_on_null(world):
    commands = EntityCommandBuffer()
    commands.set(Entity.NULL, Health(1))
    commands.playback(world)


def add_in_loop(world):
    for entity in world.query(Entity, with_all=Health):
        world.add(entity, Stunned)


@pytest.mark.parametrize(
    ("mistake", "exception", "text"),
    [
        (lambda world: world.get(Entity.NULL, Health), "ArgumentException", "Entity.Null is no entity"),
        (lambda world: world.get(world.create(), Health), "ArgumentException", "HasComponent<Health>"),
        (lambda world: world.get(world.create(Zombie), Zombie), "ArgumentException", "Zombie is a tag"),
        (lambda world: world.get_singleton(Stunned), "InvalidOperationException", "is enableable"),
        (lambda world: world.get_singleton(Zombie), "InvalidOperationException", "RequireForUpdate<Zombie>()"),
        (lambda world: world.query(Health, with_none=Health), "Exception", "both WithAll and WithNone"),
        (lambda world: numbers()[2], "IndexOutOfRangeException", "Index 2 is outside NativeArray<int>, of length 2"),
        (lambda world: Blob[float](0)[0], "NullReferenceException", "assigned to its BlobAssetReference"),
        (lambda world: overrun.run(length=3, numbers=numbers()), "IndexOutOfRangeException", "Index 2 is outside"),
        (lambda world: roll.run(numbers=numbers(), seed=0, high=9), "ArgumentException", "Random.CreateFromIndex"),
        (lambda world: roll.run(numbers=numbers(), seed=1, high=2), "ArgumentException", "was given 5 and 2"),
        (lambda world: roll.without_burst.run(numbers=numbers(), seed=1, high=2), "ArgumentException", "5 and 2"),
        (lambda world: divide.run(numbers=numbers()), "DivideByZeroException", "divided by zero"),
        (race, "InvalidOperationException", "Pass the handle of heal when you schedule look"),
        (use_disposed, "ObjectDisposedException", "NativeArray<int> was used after it was disposed of"),
        (use_expired, "ObjectDisposedException", "The buffer of Waypoint was used after a structural change"),
        (play_twice, "InvalidOperationException", "plays back once"),
        (play_set_on_missing, "ArgumentException", "Playback of SetComponent failed"),
        (play_set_on_null, "InvalidOperationException", "Entity.Null is no entity"),
        (add_in_loop, "InvalidOperationException", "query.ToEntityArray(Allocator.Temp)"),
    ],
)
def test_a_mistake_gets_unitys_exception(mistake, exception, text):
    world = World(strict=True)
    world.create(Health)
    with pytest.raises(Exception) as caught:
        mistake(world)
    name, worded = exception_in_csharp(caught.value)
    assert name == exception
    assert text in worded
    assert not PYTHON_NAMES.search(worded.replace("test_csharp_wording", ""))


def test_a_line_of_the_log_is_worded_too():
    class Other(System):
        pass

    @update_before(Other)
    class Early(System):
        pass

    lines = []
    world = World(log=lines.append)
    world.add_system(Early)
    world.update()
    assert text_in_csharp(lines[0]).startswith("Ignored [UpdateBefore(typeof(Other))] on Early: Other is not in")


def test_what_has_no_code_is_left_to_the_caller():
    assert exception_in_csharp(KeyError("key")) is None
    assert text_in_csharp("Hello [world]") == "Hello [world]"
