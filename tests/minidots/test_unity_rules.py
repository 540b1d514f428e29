"""Rules that were read from the source of Entities 1.4.2, where its manual is silent or says otherwise."""

import numpy as np
import pytest
from support.horde import Burning, Health, Name, Position, Stunned, Target, Team, Waypoint, Zombie

from minidots import (
    RO,
    RW,
    EnabledRO,
    EnabledRW,
    EngineError,
    EngineWarning,
    Entity,
    EntityCommandBuffer,
    LinkedEntityGroup,
    Prefab,
    SafetyError,
    System,
    SystemGroup,
    World,
    component,
    job,
    update_in_group,
)
from minidots.mathematics import float3
from minidots.transforms import LocalToWorld, LocalTransform, Parent, TransformSystemGroup


@component(buffer=True)
class Friend:
    entity: Entity


@component(shared=True)
class Floor:
    number: int


@component(shared=True)
class Outfit:
    number: int


@job
def heal(health: RW[Health]):
    health.value += 1


@pytest.fixture
def world():
    return World(strict=True)


def played_back(world, record):
    commands = EntityCommandBuffer()
    record(commands)
    commands.playback(world)


@pytest.mark.parametrize("way", ["one", "many", "commands"])
def test_a_copy_refers_to_itself_where_the_prefab_did(world, way):
    other, prefab = world.create(), world.create(Prefab, Target, Friend)
    world.set(prefab, Target(prefab))
    world.buffer(prefab, Friend).add_range([Friend(other), Friend(prefab)])
    if way == "commands":
        played_back(world, lambda commands: [commands.instantiate(prefab) for _ in range(40)])
    else:
        world.instantiate(prefab, 40 if way == "many" else None)
    copies = world.query(Target).entities
    assert len(copies) == (1 if way == "one" else 40)
    for copy in copies:
        assert world.get(copy, Target).entity == copy
        assert list(world.buffer(copy, Friend)) == [Friend(other), Friend(copy)]
    assert world.get(prefab, Target).entity == prefab


@pytest.mark.parametrize("stop", ["disable", "requirement"])
def test_a_group_that_stops_stops_its_members_at_every_depth(world, stop):
    calls = []

    class Combat(SystemGroup):
        def on_create(self, state):
            state.require_for_update(Zombie)

    @update_in_group(Combat)
    class Melee(SystemGroup):
        pass

    @update_in_group(Melee)
    class Bite(System):
        def on_start_running(self, state):
            calls.append("start")

        def on_update(self, state):
            calls.append("update")

        def on_stop_running(self, state):
            calls.append("stop")

    zombie = world.create()
    world.add_system(Bite)
    for running in (True, False, False, True):
        world.get_system(Combat).enabled = running or stop != "disable"
        (world.add if running or stop == "disable" else world.remove)(zombie, Zombie)
        world.update()
    world.dispose()
    assert calls == ["start", "update", "stop", "start", "update", "stop"]


@pytest.mark.parametrize(
    ("record", "count"),
    [
        (lambda commands, zombie: commands.set(zombie, Position()), 1),
        (lambda commands, zombie: commands.set_component_enabled(zombie, Stunned, False), 1),
        (lambda commands, zombie: commands.append_to_buffer(zombie, Waypoint(1)), 1),
        (lambda commands, zombie: None, 0),
    ],
)
def test_playing_back_any_command_is_a_sync_point(world, record, count):
    zombie = world.create(Health, Position, Stunned, Waypoint)
    with world.tracing() as trace:
        heal.schedule(world)
        played_back(world, lambda commands: record(commands, zombie))
    assert len(trace.of_kind("sync")) == len(trace.of_kind("job")) == world.counters.sync_points == count


@pytest.mark.parametrize("term", [EnabledRW, EnabledRO])
def test_an_enabled_bit_can_be_asked_for_under_with_none_and_with_any(world, term):
    awake, _ = world.create(Stunned, count=2)
    world.create(Burning)
    world.create()
    world.set_component_enabled(awake, Stunned, False)
    assert [bit.value for bit in world.query(term[Stunned], with_none=Stunned)] == [False]
    assert [bit.value for bit in world.query(term[Stunned], with_any=Stunned)] == [True]
    world.add(awake, Burning)
    assert sorted(bit.value for bit in world.query(term[Stunned], with_any=[Stunned, Burning])) == [False, True]


@pytest.mark.parametrize("count", [1, 50_000], ids=["one", "enough to move the pool"])
@pytest.mark.parametrize("make", ["create", "instantiate"])
def test_new_entities_leave_buffers_references_and_chunks_valid(world, make, count):
    zombie = world.create(Waypoint, Health(7), Stunned)
    path, health, chunk = world.buffer(zombie, Waypoint), world.ref(zombie, Health), world.chunk_of(zombie)
    (bit,) = world.query(EnabledRW[Stunned])
    world.create(Position, count=count) if make == "create" else world.instantiate(zombie, count)
    path.add(Waypoint(1))
    health.value += 1
    bit.value = False
    assert (list(world.buffer(zombie, Waypoint)), world.get(zombie, Health)) == ([Waypoint(1)], Health(8))
    assert chunk[Health].value[0] == 8
    assert not world.is_component_enabled(zombie, Stunned)


def test_new_entities_are_still_a_sync_point(world):
    world.create(Health)
    handle = heal.schedule(world)
    world.create()
    assert handle.is_completed


def test_a_loop_may_make_entities_that_its_query_does_not_match(world):
    prefab, spawners = world.create(Prefab, Position, Zombie), world.create(Health(0), count=300)
    for health in world.query(RW[Health]):
        world.set(world.instantiate(prefab), Position(float3(1, 2, 3)))
        world.create(Position, count=100)
        health.value += 1
    assert (world.read(spawners, Health).value == 1).all()
    assert (len(world.query(Zombie)), len(world.query(Position))) == (300, 30_300)


@pytest.mark.parametrize(
    "change",
    [
        lambda world, prefab: world.create(Health, Zombie),
        lambda world, prefab: world.instantiate(prefab),
        lambda world, prefab: [world.create(Health) for _ in world.query(Team, include_prefabs=True)],
    ],
    ids=["create", "instantiate", "in an inner loop"],
)
def test_a_loop_may_not_make_entities_that_its_query_matches(world, change):
    prefab = world.create(Prefab, Health, Team(1))
    world.create(Health)
    with pytest.raises(SafetyError, match="matches the new entity"):
        for _ in world.query(RO[Health]):
            change(world, prefab)
    assert world.entity_count == 2


def three_change_filters(world):
    world.create(Health, Position, Target)
    return len(world.query(changed=[Health, Position, Target])) == 1


def three_shared_filters(world):
    world.create(Floor(1), Team(2), Outfit(3))
    return len(world.query(shared=[Floor(1), Team(2), Outfit(3)])) == 1


def group_of(world, members):
    owner = world.create(LinkedEntityGroup)
    world.buffer(owner, LinkedEntityGroup).add_range(map(LinkedEntityGroup, members(owner)))
    return owner


def group_without_its_owner(world):
    child = world.create()
    return world.instantiate(group_of(world, lambda owner: [child])) and world.entity_count == 4


def empty_group(world):
    return world.instantiate(group_of(world, lambda owner: [])) and world.entity_count == 2


def group_with_a_dead_member(world):
    world.destroy(child := world.create())
    return world.instantiate(group_of(world, lambda owner: [owner, child])) and world.entity_count == 2


def get_a_tag(world):
    return world.get(world.create(Zombie), Zombie) == Zombie()


def get_a_singleton_tag(world):
    return world.create(Zombie) and world.get_singleton(Zombie) == Zombie()


def set_a_tag(world):
    return world.set(world.create(Zombie), Zombie()) is None


def keep_a_buffer_over_a_playback(world):
    zombie = world.create(Health, Waypoint)
    path = world.buffer(zombie, Waypoint)
    played_back(world, lambda commands: commands.set(zombie, Health(5)))
    return len(path) == 0


def record_destroying_null(world):
    played_back(world, lambda commands: commands.destroy(Entity.NULL))
    return True


def record_null_among_many(world):
    zombies = world.create(Zombie, count=200)
    played_back(world, lambda commands: [commands.remove(each, Zombie) for each in [*zombies, Entity.NULL]])
    return len(world.query(Zombie)) == 0


@pytest.mark.parametrize(
    ("slip", "reason"),
    [
        (record_destroying_null, "given Entity.NULL to destroy or change"),
        (record_null_among_many, "given Entity.NULL to destroy or change"),
        (three_change_filters, "at most 2 types under changed="),
        (three_shared_filters, "at most 2 types under shared="),
        (group_without_its_owner, "must start with that entity itself"),
        (empty_group, "must start with that entity itself"),
        (group_with_a_dead_member, "which does not exist"),
        (get_a_tag, "Zombie is a tag"),
        (get_a_singleton_tag, "Zombie is a tag"),
        (set_a_tag, "Zombie is a tag"),
        (keep_a_buffer_over_a_playback, "after a command buffer had played back"),
    ],
)
def test_what_only_unity_refuses_works_with_a_warning_unless_the_world_is_strict(slip, reason):
    lines = []
    assert slip(World(log=lines.append))
    (line,) = lines
    assert reason in line
    assert line.endswith("Unity refuses this, and so does a World(strict=True).")
    with pytest.raises(EngineError, match=reason):
        slip(World(strict=True))


def test_a_slip_that_is_repeated_is_logged_once():
    lines = []
    world = World(log=lines.append)
    for _ in range(3):
        get_a_tag(world)
    assert len(lines) == 1


def test_the_warning_points_at_the_callers_line():
    with pytest.warns(EngineWarning, match="Zombie is a tag") as caught:
        get_a_tag(World())
    assert (caught[0].filename, caught[0].lineno) == (__file__, get_a_tag.__code__.co_firstlineno + 1)


def test_an_inspector_may_list_the_tags_of_a_strict_world(world):
    assert world.components(world.create(Zombie, Name("Ann"))) == {Zombie: Zombie(), Name: Name("Ann")}


def chain(world, length):
    step = LocalTransform(position=float3(1, 0, 0))
    entities = [world.create(step, LocalToWorld)]
    for _ in range(length - 1):
        entities.append(world.create(step, LocalToWorld, Parent(entities[-1])))
    world.add_system(TransformSystemGroup)
    return entities


def test_a_hierarchy_may_be_of_any_depth(world):
    entities = chain(world, 1100)
    world.update()
    assert np.allclose(world.get(entities[-1], LocalToWorld).position, (1100, 0, 0))


@pytest.mark.parametrize(("length", "loops_to"), [(2, 1), (40, 5), (40, 39)])
def test_a_cycle_is_found_wherever_it_closes(world, length, loops_to):
    entities = chain(world, length)
    world.add(entities[0], Parent(entities[loops_to]))
    with pytest.raises(AssertionError, match="its own ancestor"):
        world.update()
