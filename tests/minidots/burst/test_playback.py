"""Compiled recording and playback leave a world exactly as the world's own methods do, one command at a time."""

import random

import pytest
from support.jobs import define, outcome

from minidots import (
    RO,
    ChunkIndexInQuery,
    Disabled,
    EngineError,
    Entity,
    EntityCommandBuffer,
    LinkedEntityGroup,
    ParallelWriter,
    Prefab,
    SafetyError,
    World,
    burst,
    byte,
    component,
    job,
)
from minidots._entities.playback import Playback
from minidots._queries.context import store_of
from minidots._queries.terms import value_at


@component
class Health:
    value: int = 7


@component(max_chunk_capacity=5)
class Colour:
    red: byte
    green: byte
    blue: byte


@component(max_chunk_capacity=1)
class Boss:
    pass


@component(enableable=True)
class Prey:
    distance: float
    entity: Entity


@component(buffer=True, capacity=3)
class Seen:
    entity: Entity


@component(shared=True)
class Team:
    value: int


@component(cleanup=True)
class Grave:
    depth: int


@component(managed=True)
class Name:
    text: str = ""


KINDS = [Health, Colour, Boss, Prey, Seen, Team, Grave]


def everything(world):
    """All that can tell two worlds apart, now or after later changes."""
    store = store_of(world)
    pool, table = store.pool, store.entities
    found = {"counters": store.counters, "free indices": table.free[table.count :].tolist()}
    found["free chunks"] = [*reversed(pool.free), *range(len(pool.counts), 2_000)]  # However early the pool grew.
    found["heap"] = sorted(map(len, store.heap.blocks.values())), store.heap.objects
    found |= {"slots": table.slots.tolist(), "versions": table.versions.tolist()}
    found["partitions"] = [(partition.archetype.name, partition.shared) for partition in store.partitions]
    for archetype in store.archetypes.values():
        for shared, partition in archetype.partitions.items():
            if partition.chunks:
                versions = [tables.versions[list(partition.chunks)].tolist() for tables in archetype.tables]
                found[archetype.name, shared] = list(partition.chunks), list(partition.open), versions
    for entity in world.entities:
        slot = table.slot(entity)
        for kind in store.partition_at(slot).archetype.components:
            if kind.kind == "buffer":
                value = list(buffer := world.buffer(entity, kind.cls)), buffer.capacity
            else:
                value = value_at(store, kind, slot >> 7, store.locate(entity, kind)[1])
            found[entity, kind] = value, kind.enableable and world.is_component_enabled(entity, kind.cls)
    return found


def linked(world, owner, *members):
    world.add(owner, LinkedEntityGroup)
    world.buffer(owner, LinkedEntityGroup).add_range(map(LinkedEntityGroup, [owner, *members]))
    return owner


def populate(world):
    selfish = world.create(Prefab, Health(1), Prey, Seen, LinkedEntityGroup, Grave)
    world.set(selfish, Prey(1.5, selfish))
    world.set_component_enabled(selfish, Prey, False)
    world.buffer(selfish, Seen).add_range([Seen(Entity.NULL), Seen(selfish)])
    world.buffer(selfish, LinkedEntityGroup).add(LinkedEntityGroup(selfish))
    child, pet = world.create(Prefab, Colour(1, 2, 3), Prey, Seen, Team(7)), world.create(Prefab, Boss, Grave)
    parent = linked(world, world.create(Prefab, Prey(0, pet)), child, selfish, pet)
    world.set(child, Prey(0, parent))
    world.buffer(child, Seen).add_range(map(Seen, [pet, child, Entity.NULL, parent, selfish]))
    prefabs = [selfish, parent, parent, world.create(Prefab, Colour(4, 5, 6), Team(2)), world.create(Prefab, Health)]
    gone, named = world.create(), world.create(Prefab, Name("Bo"))
    odd = [(pet, pet), (gone,), (named,), world.create(Prefab, count=70)]
    odd_prefabs = [named, *[linked(world, world.create(Prefab), *members) for members in odd]]
    world.destroy(gone)
    world.create(Health, Colour, Prey, count=30)
    world.create(Health, Seen, Team(1), count=8)
    return prefabs, odd_prefabs


def record(chance, model, buffers, prefabs, odd_prefabs, awkward):
    """Records the same valid commands into each buffer. `model` takes each at once, and so shows what is valid."""
    names = {entity: [entity] * len(buffers) for entity in model.query(include_disabled=True).entities}

    def value(kind, side, other):
        number = len(names)
        made = {Health: (number,), Colour: (number % 256, 1, 2), Team: (number % 3,), Grave: (number,), Name: ("Al",)}
        return Prey(number, side(other)) if kind is Prey else kind(*made[kind]) if kind in made else kind

    def do(action, arguments):
        made = getattr(model, action)(*arguments(lambda entity: entity)) if hasattr(model, action) else None
        results = [
            getattr(buffer, action)(*arguments(lambda entity, at=at: names.get(entity, [entity] * 2)[at]))
            for at, buffer in enumerate(buffers)
        ]
        if made:
            names[made] = results

    def one():
        living = [entity for entity in names if model.exists(entity)]
        entity, other, dead = chance.choice(living), chance.choice(living), chance.choice(list(names))
        kinds = chance.sample(KINDS + [Name] * awkward, chance.randint(1, 2))
        bare = [kind for kind in kinds if chance.random() < 0.3 or (kind is Team and not awkward)]
        owned = [kind for kind in (Health, Colour, Prey, Grave) if model.has(entity, kind)]
        flag, prefab = chance.random() < 0.5, chance.choice(prefabs * 3 + odd_prefabs * awkward)

        def values(side):
            return [kind if kind in bare else value(kind, side, other) for kind in kinds]

        action = chance.choice("ciiddaarrssbepp")
        if action == "c" or len(living) < 5:
            do("create", values)
        elif action == "i":
            do("instantiate", lambda _: [prefab])
        elif action == "d" and model.exists(dead):
            do("destroy", lambda side: [side(dead)])
        elif action == "d":
            for at, buffer in enumerate(buffers):
                buffer.destroy(names[dead][at])
        elif action == "a":
            do("add", lambda side: [side(entity), *values(side)])
        elif action == "r":
            do("remove", lambda side: [side(entity), *kinds])
        elif action == "s" and owned:
            do("set", lambda side: [side(entity), *[value(kind, side, other) for kind in owned]])
        elif action == "b" and model.has(entity, Prey):
            do("set_component_enabled", lambda side: [side(entity), Prey, flag])
        elif action == "e":
            do("set_enabled", lambda side: [side(entity), flag])
        elif action == "p" and model.has(entity, Seen):
            do("append_to_buffer", lambda side: [side(entity), Seen(side(other))])

    for _ in range(250):
        one()


@pytest.mark.parametrize("seed", range(12))
def test_compiled_playback_leaves_the_same_world_as_playing_one_at_a_time(seed):
    chance, worlds = random.Random(seed), [World(log=len) for _ in range(3)]
    for world in worlds:
        prefabs, odd_prefabs = populate(world)
    model, quick, slow = worlds
    for _ in range(3):
        buffers = [EntityCommandBuffer(), EntityCommandBuffer()]
        record(chance, model, buffers, prefabs, odd_prefabs, awkward=seed % 3 == 0)
        for world in (quick, slow):
            store_of(world).version += 1
            for kind in KINDS:
                len(world.query(kind))  # Now the query holds a result that playback has to drop.
        buffers[0].playback(quick)
        list(buffers[1].playback_steps(slow))
        sizes = [[len(world.query(kind)) for kind in KINDS] for world in (quick, slow)]
        assert sizes[0] == sizes[1]
        assert everything(quick) == everything(slow)


@burst
@job
def breed(entity: Entity, chunk: ChunkIndexInQuery, health: RO[Health], prefab: Entity, commands: ParallelWriter):
    if health.value % 3 == 0:
        commands.destroy(chunk, entity)
        child = commands.instantiate(chunk, prefab)
        commands.add(chunk, child, health)
        commands.set(chunk, child, health, Prey(0.5, commands.create(chunk, Colour(1, 2, 3), Seen, Boss())))
        commands.set_component_enabled(chunk, child, Prey, health.value % 2)
        commands.add(chunk, child, Seen)
        commands.append_to_buffer(chunk, entity=child, element=Seen(child))
    elif health.value % 3 == 1:
        commands.add(-chunk, entity, Colour(health.value, 0, 9), Grave)
        commands.remove(chunk, entity, Health, Boss)
        commands.set_enabled(chunk, entity, health.value > 300)


def bred(way):
    world, commands = World(), EntityCommandBuffer()
    prefab = populate(world)[0][1]
    world.write(world.create(Health, count=600), Health, value=range(600))
    commands.create(Name("first, but without a key"))
    way.schedule_parallel(world, prefab=prefab, commands=commands.as_parallel_writer()).complete()
    return world, commands


def test_a_compiled_job_records_what_the_plain_one_does():
    (quick, compiled), (slow, plain) = bred(breed), bred(breed.without_burst)
    assert sorted(command.action for command in compiled.commands) == sorted(each.action for each in plain.commands)
    compiled.playback(quick)
    list(plain.playback_steps(slow))
    assert everything(quick) == everything(slow)
    assert len(quick.query(Disabled)) > 100


def test_neither_recording_nor_playback_goes_through_python_for_each_command(monkeypatch):
    calls = []
    for cls, name in ((ParallelWriter, "_record"), (Playback, "_play")):
        method = getattr(cls, name)
        monkeypatch.setattr(cls, name, lambda *args, method=method: calls.append(method) or method(*args))
    world, commands = bred(breed)
    assert len(commands.commands) > 1_800
    commands.playback(world)
    assert len(calls) < 60  # The pool and the entity table have to grow a few times.


def test_two_jobs_and_the_main_thread_can_share_a_buffer():
    scope = define(
        """
        @burst
        @single_job
        def heal(commands: EntityCommandBuffer, value: int):
            commands.create(Health(value))

        @burst
        @single_job
        def paint(commands: EntityCommandBuffer):
            commands.create(Colour(1, 2, 3), Boss)
        """,
        **globals(),
    )
    commands = EntityCommandBuffer()
    for value in (1, 2):
        scope["heal"].run(commands=commands, value=value)
        commands.create(Grave(value))
        scope["paint"].run(commands=commands)
    assert [command.arguments for command in commands.commands] == [
        arguments for value in (1, 2) for arguments in [(Health(value),), (Grave(value),), (Colour(1, 2, 3), Boss)]
    ]
    assert [command.result.index for command in commands.commands] == [-1, -2, -3, -4, -5, -6]


@pytest.mark.parametrize(
    "line",
    [
        "commands.set(0, entity, Health)",
        "commands.add(0, entity, Seen(entity))",
        "commands.add(0, entity, float3(1))",
        "commands.add(0, entity, 3)",
        "commands.remove(0, entity, Health(1))",
        "commands.destroy(entity)",
        "commands.destroy(0.5, entity)",
        "commands.instantiate(0, 4)",
        "commands.append_to_buffer(0, entity, Health(1))",
        "commands.set_component_enabled(0, entity, Health, True)",
        "commands.destroy(0, (entity, entity))",
        "commands.add(0, entity, Health(1), Health(2), Team(3))",
    ],
)
def test_a_mistaken_or_unusual_command_has_the_plain_outcome(line):
    compiled = define(f"@burst\n@single_job\ndef one(entity: Entity, commands: ParallelWriter):\n {line}", **globals())

    def run(way):
        commands = EntityCommandBuffer()
        error = outcome(lambda: way.run(entity=Entity(1, 1), commands=commands.as_parallel_writer()))
        return error, commands.commands

    assert run(compiled["one"]) == run(compiled["one"].without_burst) != (None, [])


@pytest.mark.parametrize(
    ("mistake", "complaint"),
    [
        (lambda commands, made: commands.set(made, Grave(1)), r"set\(Entity\(-150:\d+\), Grave\(depth=1\)\) failed"),
        (lambda commands, made: commands.add(Entity(5000, 1), Boss), r"add\(Entity\(5000:1\), Boss\) failed"),
        (lambda commands, made: commands.add(made, Prey(0, EntityCommandBuffer().create())), "placeholder"),
        (lambda commands, made: commands.destroy(made.replace(index=-200)), "placeholder"),
    ],
)
def test_a_long_playback_stops_at_the_command_that_fails(mistake, complaint):
    world, commands = World(), EntityCommandBuffer()
    mistake(commands, [commands.create(Health) for _ in range(150)][-1])
    for _ in range(150):
        commands.create(Health)
    with pytest.raises(EngineError, match=complaint):
        commands.playback(world)
    assert (world.entity_count, len(world.query(Health)), world.counters.created) == (150, 150, 150)


def test_a_long_playback_ends_references_from_before_it():
    world, commands = World(), EntityCommandBuffer()
    entities = world.create(Health, count=200)
    health = world.ref(entities[0], Health)
    for entity in entities[1:]:
        commands.destroy(entity)
    commands.playback(world)
    with pytest.raises(SafetyError, match="structural change"):
        health.value = 1
