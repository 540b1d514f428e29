import gc

import numpy as np
import pytest
from support.horde import Bounds, Grave, Health, Name, Position, Stunned, Target, Team, Waypoint, Zombie

from minidots import (
    RO,
    RW,
    Blob,
    Disabled,
    EngineError,
    Entity,
    LinkedEntityGroup,
    Prefab,
    SafetyError,
    StaleEntityError,
    World,
    component,
)


@pytest.fixture
def world():
    return World()


def test_a_stale_entity_is_refused_by_name(world):
    old = world.create(Health)
    world.destroy(old)
    new = world.create(Health)
    assert (new.index, new.version, world.exists(old), world.has(old, Health)) == (0, 2, False, False)
    for use in (lambda: world.get(old, Health), lambda: world.add(old, Zombie), lambda: world.destroy([new, old])):
        with pytest.raises(StaleEntityError, match=r"Entity\(0:1\) has been destroyed.*belongs to Entity\(0:2\)"):
            use()
    assert world.exists(new)


@pytest.mark.parametrize(
    ("entity", "message"), [(Entity.NULL, "Entity.NULL is no entity"), (Entity(9, 1), "never existed")]
)
def test_entities_that_never_were(world, entity, message):
    with pytest.raises(StaleEntityError, match=message):
        world.destroy(entity)


def test_a_missing_component_is_named_for_one_entity_or_many(world):
    entities = [world.create(Health, Position), world.create(Health)]
    for use in (lambda: world.get(entities[1], Position), lambda: world.read(entities, Position)):
        with pytest.raises(EngineError, match=r"Entity\(1:1\) has no Position; it has Health"):
            use()


def test_the_last_of_the_chunk_fills_a_gap(world):
    a, b, c, d = world.create(Health, count=4)
    world.destroy(b)
    assert list(world.chunks[0].entities) == [a, d, c]


def test_half_empty_chunks_are_not_merged_and_empty_ones_are_freed(world):
    entities = world.create(Health, count=384)
    world.destroy(entities[:256:2])
    world.destroy(entities[256:])
    assert [chunk.count for chunk in world.chunks] == [64, 64]


def test_a_tag_copies_entities_but_relabels_a_querys_chunks(world):
    entities = world.create(Position, Health, count=1_000)
    world.add(entities, Zombie)
    assert (world.counters.migrations, world.counters.bytes_moved) == (1_000, 24_000)
    world.counters.reset()
    world.remove(world.query(Zombie), Zombie)
    assert (world.counters.migrations, world.counters.bytes_moved, world.counters.chunks_relabelled) == (0, 0, 8)


def test_a_large_shuffled_batch_keeps_its_values_and_does_not_double_the_pool(world):
    entities = world.create(Health, count=70_000)
    world.write(entities, Health, value=np.arange(70_000))
    world.add(entities[np.arange(70_000) * 7_919 % 70_000], Position)
    assert (world.read(entities, Health).value == np.arange(70_000)).all()
    assert len(world._store.pool.counts) < 1.5 * len(world.chunks)


def test_the_entity_limit_is_named(world):
    with pytest.raises(EngineError, match="at most 4,000,000 entities"):
        world.create(Health, count=4_000_001)
    assert world.entity_count == 0


def test_setting_a_shared_value_moves_the_entity(world):
    first, second = world.create(Health, Team(1), count=2)
    world.set(second, Team(2))
    assert [chunk[Team] for chunk in world.chunks] == [Team(1), Team(2)]
    assert (len(world.archetypes), list(world.query(shared=Team(1)))) == (1, [first])


def test_a_chunk_value_stays_behind(world):
    first, second = world.create(Bounds(5), count=2)
    world.add(second, Health)
    assert (world.get(first, Bounds), world.get(second, Bounds)) == (Bounds(5), Bounds(0))


def test_a_buffer_leaves_the_chunk_when_it_overflows(world):
    buffer = world.buffer(world.create(Waypoint), Waypoint)
    buffer.add_range([Waypoint(1), Waypoint(2)])
    assert buffer.in_chunk
    buffer.add(Waypoint(3))
    buffer.remove_at_swap_back(0)
    assert (buffer.in_chunk, buffer.to_numpy()["step"].tolist()) == (False, [3, 2])
    buffer.trim_excess()
    assert (buffer.in_chunk, list(buffer)) == (True, [Waypoint(3), Waypoint(2)])
    with pytest.raises(IndexError, match="Index 2 is outside the buffer of Waypoint"):
        buffer[2]


def test_cleanup_components_outlive_their_entity(world):
    entity = world.create(Health, Grave(4))
    world.destroy(entity)
    assert list(world.query(Grave, with_none=Health)) == [Grave(4)]
    world.remove(entity, Grave)
    assert not world.exists(entity)


def test_a_prefabs_group_is_instantiated_disabled_and_destroyed_together(world):
    outsider = world.create()
    root = world.create(Prefab, LinkedEntityGroup, Target(outsider), Stunned, Grave, Name("Bob"))
    arm = world.create(Prefab, Target(root))
    world.buffer(root, LinkedEntityGroup).add_range(map(LinkedEntityGroup, [root, arm]))
    world.set_component_enabled(root, Stunned, False)
    assert len(world.query(Target)) == 0

    first, second = world.instantiate(root, 2)
    owner, new_arm = (link.value for link in world.buffer(second, LinkedEntityGroup))
    assert (owner, world.get(new_arm, Target), world.get(second, Target)) == (second, Target(second), Target(outsider))
    assert not world.has(second, Grave)
    assert not world.is_component_enabled(second, Stunned)
    assert world.get(first, Name) is not world.get(second, Name)

    world.set_enabled(second, False)
    assert (len(world.query(Target)), len(world.query(Target, with_all=Disabled))) == (2, 2)
    world.destroy(second)
    assert not world.exists(new_arm)


def test_blobs_are_shared_immutable_and_checked(world):
    @component
    class Curve:
        points: Blob[float]

    blob = Blob[float].create([1, 2.5])
    held = world.get(world.instantiate(world.create(Curve(blob))), Curve).points
    assert list(held) == [1, 2.5]
    with pytest.raises(SafetyError, match="immutable"):
        held[0] = 2
    blob.dispose()
    with pytest.raises(SafetyError, match="after it was disposed"):
        held[0]


def test_singletons(world):
    with pytest.raises(EngineError, match=r"No entity has the singleton Health.*require_for_update"):
        world.get_singleton(Health)
    world.create(Health(3))
    world.get_singleton_rw(Health).value += 1
    assert world.get_singleton(Health) == Health(4)
    world.create(Health)
    with pytest.raises(EngineError, match="2 entities have it"):
        world.has_singleton(Health)


def test_a_structural_change_during_iteration_is_refused(world):
    world.create(Health, count=3)
    with pytest.raises(SafetyError, match=r"Cannot add Zombie while a query is being iterated.*command buffer"):
        for entity in world.query(Entity):
            world.add(entity, Zombie)
    for _ in world.query(Entity):
        break
    world.add(world.query(), Zombie)
    assert len(world.query(Zombie)) == 3


def test_a_structural_change_ends_references_buffers_and_chunks(world):
    entity = world.create(Health, Waypoint)
    health, buffer, chunk = world.ref(entity, Health), world.buffer(entity, Waypoint), world.chunks[0]
    world.destroy(world.create())
    for use in (lambda: health.value, lambda: setattr(health, "value", 1), lambda: len(buffer), lambda: chunk[Health]):
        with pytest.raises(SafetyError, match="was used after a structural change"):
            use()


def test_read_only_access_cannot_write(world):
    entity = world.create(Health, Waypoint)
    ((health, buffer),) = world.query(RO[Health], RO[Waypoint])
    writes = [
        lambda: setattr(health, "value", 1),
        lambda: buffer.add(Waypoint(1)),
        lambda: setattr(world.chunks[0][Health], "value", 1),
        lambda: world.lookup(RO[Health]).__setitem__(entity, Health(1)),
    ]
    for write in writes:
        with pytest.raises(SafetyError, match=r"written through read-only access.*Declare it RW"):
            write()


@pytest.mark.parametrize(
    ("ask", "message"),
    [
        (lambda world: world.query(Health, with_none=Health), "both with_all and with_none"),
        (lambda world: world.query(with_disabled=Health), "needs an enableable type"),
        (lambda world: world.query(RW[Team]), "one value for a whole chunk"),
        (lambda world: world.query(shared=Health(1)), "shared= takes a value"),
        (lambda world: world.destroy(World().query()), "belongs to another world"),
        (lambda world: world.create(Waypoint(1)), "one element of a buffer"),
        (lambda world: world.read(world.query(), Waypoint), "no plain array"),
        (lambda world: world.set_component_enabled(world.query(), Health, False), "no enabled bit"),
    ],
)
def test_impossible_requests_are_explained(world, ask, message):
    with pytest.raises(EngineError, match=message):
        ask(world)


def test_queries_for_ever_new_shared_values_do_not_pile_up(world):
    for number in range(2_000):
        world.create(Team(number))
        world.destroy(world.query(shared=Team(number)))
    gc.collect()
    assert len(world._store.matches) < 600
    assert len(world._store.partitions) == 1


def test_unless_disabled_takes_entities_that_lack_the_type():
    world = World()
    lacking, enabled, disabled = world.create(Health), world.create(Health, Stunned), world.create(Health, Stunned)
    world.set_component_enabled(disabled, Stunned, False)
    assert set(world.query(Health, unless_disabled=Stunned).entities) == {lacking, enabled}
