"""A job that is started again with the same containers reuses its claims, which must never show."""

import pytest

from minidots import (
    RO,
    RW,
    Allocator,
    ComponentLookup,
    DynamicBuffer,
    Entity,
    NativeList,
    SafetyError,
    System,
    World,
    burst,
    component,
    job,
    single_job,
)


@component
class Count:
    value: int


@burst
@single_job
def append(numbers: NativeList[int], number: int = 7) -> None:
    numbers.add(number)


@burst
@single_job
def bump(counts: RW[ComponentLookup[Count]], target: Entity) -> None:
    counts[target] = Count(counts[target].value + 1)


def test_new_values_containers_and_mistakes_are_all_noticed():
    world = World()
    first, second = NativeList(int, Allocator.PERSISTENT), NativeList(int, Allocator.PERSISTENT)
    for numbers, number in ((first, 1), (first, 2), (second, 3), (first, 4)):
        append.run(world, numbers=numbers, number=number)
    append.run(world, numbers=first)
    assert (list(first), list(second)) == ([1, 2, 4, 7], [3])
    with pytest.raises(TypeError, match="Argument 'number'"):
        append.run(world, numbers=first, number="five")
    with pytest.raises(TypeError, match="no argument 'numbr'"):
        append.run(world, numbers=first, numbr=5)
    pending = append.schedule(numbers=first)
    with pytest.raises(SafetyError, match="Race"):
        append.run(world, numbers=first, number=5)
    pending.complete()
    first.dispose()
    second.dispose()
    with pytest.raises(SafetyError, match="disposed"):
        append.run(world, numbers=first, number=5)


def test_a_lookup_follows_a_growing_world_and_stamps_each_write():
    class Bumper(System):
        def on_update(self, state):
            bump.run(state, counts=state.lookup(RW[Count]), target=target)
            self.version = state.world.version

    world = World()
    bumper = world.add_system(Bumper)
    for count in (1, 1, 50_000):
        target = world.create(Count, count=count)[count - 1]
        for _ in range(2):
            world.update()
            assert world.chunk_of(target).change_version(Count) == bumper.version
        assert world.get(target, Count) == Count(2)


def test_only_a_buffers_element_can_be_spelt_as_a_buffer():
    def total(counts: RO[DynamicBuffer[Count]]) -> None: ...

    with pytest.raises(TypeError, match="no buffer's element"):
        job(total)
