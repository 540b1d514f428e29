"""A job that is started again with the same containers reuses its claims, which must never show."""

import pytest

from minidots import (
    RO,
    RW,
    Allocator,
    ComponentLookup,
    DynamicBuffer,
    EnabledRW,
    Entity,
    NativeArray,
    NativeList,
    SafetyError,
    System,
    World,
    burst,
    component,
    job,
    parallel_for,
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


@pytest.mark.parametrize("compiled", [False, True])
def test_a_job_that_has_run_serially_is_checked_again_when_it_runs_in_parallel(compiled):
    @job
    def collect(count: RO[Count], numbers: NativeList[int]) -> None:
        numbers.add(count.value)

    @parallel_for
    def smear(index: int, numbers: NativeArray[int]) -> None:
        numbers[index] = numbers[0]

    collect, smear = (burst(collect), burst(smear)) if compiled else (collect, smear)
    world = World()
    world.create(Count)
    with NativeList(int, Allocator.PERSISTENT) as numbers:
        collect.run(world, numbers=numbers)
        with pytest.raises(SafetyError, match="two threads could do at once"):
            collect.schedule_parallel(world, numbers=numbers)
    with NativeArray(int, 4, Allocator.PERSISTENT) as numbers:
        smear.run(world, length=4, numbers=numbers)
        with pytest.raises(SafetyError, match="used index 0"):
            smear.schedule_parallel(world, length=4, numbers=numbers).complete()


def test_a_list_given_as_the_length_is_guarded_and_may_be_swapped():
    visited = []

    @parallel_for
    def visit(index: int) -> None:
        visited.append(index)

    world = World()
    with NativeList(int, Allocator.PERSISTENT) as short, NativeList(int, Allocator.PERSISTENT) as long:
        short.resize(1)
        long.resize(3)
        for length in (short, long, 2):
            visit.run(world, length=length)
        assert visited == [0, 0, 1, 2, 0, 1]
        handle = visit.schedule(world, length=long)
        with pytest.raises(SafetyError, match="the scheduled job visit reads it"):
            long.add(1)
        handle.complete()


def test_a_query_sees_the_bits_that_compiled_code_has_flipped():
    @component(enableable=True)
    class Awake:
        pass

    @burst
    @job
    def sleep(awake: EnabledRW[Awake]) -> None:
        awake.value = False

    world = World()
    world.create(Awake, count=3)
    assert len(world.query(Awake)) == 3
    sleep.run(world)
    assert len(world.query(Awake)) == 0
