"""Hash maps, sets, queues, references and fixed strings, on the main thread and in jobs."""

import random

import pytest

from minidots import (
    RO,
    RW,
    Allocator,
    Entity,
    EntityCommandBuffer,
    NativeArray,
    NativeHashMap,
    NativeHashSet,
    NativeList,
    NativeParallelMultiHashMap,
    NativeQueue,
    NativeReference,
    SafetyError,
    System,
    SystemGroup,
    World,
    burst,
    component,
    fixed_string,
    long,
    single_job,
    size_of,
)
from minidots.mathematics import bool3, double2, float2, uint2

KEPT = Allocator.PERSISTENT
Name = fixed_string(32)


@pytest.mark.parametrize(
    ("kind", "key"),
    [
        (int, int),
        (long, lambda n: long(n << 33 | 1)),
        (float2, lambda n: float2(n, -n)),
        (Name, lambda n: Name(f"z{n}")),
    ],
)
def test_a_hash_map_agrees_with_a_dict(kind, key):
    rng, model = random.Random(1), {}
    with NativeHashMap(kind, int, 2, KEPT) as found:
        for step in range(400):
            chosen = key(rng.randrange(30))
            if rng.random() < 0.6:
                found[chosen] = model[chosen] = step
            else:
                assert found.remove(chosen) == (model.pop(chosen, None) is not None)
        assert {each: found[each] for each in found} == model


def test_a_hash_map_names_a_key_that_is_missing_or_there_already():
    with NativeHashMap(int, int, 2, KEPT) as found:
        found.add(7, 1)
        with pytest.raises(ValueError, match="has the key 7 already"):
            found.add(7, 2)
        with pytest.raises(LookupError, match="no key 8"):
            found[8]
        with pytest.raises(IndexError):
            found.value_at(1)


@burst
@single_job
def tally(
    queue: RW[NativeQueue[int]],
    counts: RW[NativeHashMap[int, int]],
    seen: RW[NativeHashSet[int]],
    many: RO[NativeParallelMultiHashMap[int, int]],
    total: RW[NativeReference[int]],
) -> None:
    while len(queue) > 0:
        number = queue.dequeue()
        if seen.add(number):
            counts.add(number, 0)
        counts[number] += 1
    queue.enqueue(counts.remove(9))
    entry = many.first_entry(1)
    while entry >= 0:
        total.value = total.value * 10 + many.value_at(entry)
        entry = many.next_entry(entry)


@pytest.mark.parametrize("job", [tally, tally.without_burst], ids=["compiled", "plain"])
def test_a_job_uses_each_container(job):
    with (
        NativeQueue(int, KEPT) as queue,
        NativeHashMap(int, int, 1, KEPT) as counts,
        NativeHashSet(int, 1, KEPT) as seen,
        NativeParallelMultiHashMap(int, int, 1, KEPT) as many,
        NativeReference(int, KEPT) as total,
    ):
        for number in (3, 9, 3, 5, 3):
            queue.enqueue(number)
        for number in range(9):
            many.add(number % 4, number)
        job.run(queue=queue, counts=counts, seen=seen, many=many, total=total)
        assert (dict(counts.items()), sorted(seen), list(queue), total.value) == ({3: 3, 5: 1}, [3, 5, 9], [1], 51)
        queue.dequeue()
        with pytest.raises(IndexError, match="queue is empty"):
            queue.peek()


def test_a_list_as_an_array_is_the_same_memory():
    with NativeList(int, KEPT) as numbers:
        array = numbers.as_array()
        numbers.add(4)
        array[0] += 1
        assert (type(array), list(numbers)) == (NativeArray, [5])


def test_world_update_memory_lasts_until_the_end_of_the_next_frame():
    world, numbers = World(), NativeArray(int, [1], Allocator.WORLD_UPDATE)
    world.update()
    assert numbers[0] == 1
    world.update()
    with pytest.raises(SafetyError, match="frame after its own"):
        numbers[0]


def test_a_fixed_string_is_a_field_of_its_stated_size():
    @component
    class Named:
        value: Name

    world = World()
    assert (str(world.get(world.create(Named(Name("Zoë"))), Named).value), size_of(Named)) == ("Zoë", 32)
    assert repr(Name("Zed")) == "FixedString32Bytes('Zed')"
    with pytest.raises(ValueError, match="holds 29 bytes of text, but this has 30"):
        Name("é" * 15)
    with pytest.raises(ValueError, match="even number"):
        fixed_string(33)


def test_a_command_buffer_sets_a_buffer_and_remaps_its_placeholders():
    @component(buffer=True, capacity=1)
    class Friend:
        value: Entity

    world, commands = World(), EntityCommandBuffer()
    owner = world.create(Friend)
    world.buffer(owner, Friend).resize(3)
    friends = commands.set_buffer(owner, Friend)
    friends.add_range([Friend(owner), Friend(commands.create())])
    commands.playback(world)
    first, second = world.buffer(owner, Friend)
    assert first.value == owner != second.value and world.exists(second.value)


def test_a_system_in_no_group_is_passed_by():
    calls = []

    class Late(SystemGroup):
        pass

    class Count(System):
        def on_update(self, state):
            calls.append(state.world.frame_count)

    world = World()
    world.add_system(Count)
    for group in (None, Late):
        world.move_system(Count, group)
        world.update()
    assert calls == [2]
    assert world.get_system(Late).systems == [world.get_system(Count)]


def test_vectors_of_other_types_keep_their_type():
    assert uint2(1, 2) - 2 == uint2(0xFFFFFFFF, 0)
    assert (7 - uint2(1, 2)) * 2 // 3 % 4 + 1 == uint2(1, 4)
    assert abs(-(1 / double2(3, 4))) / 2 == double2(1 / 6, 0.125)
    assert (any(bool3(False, True, False)), all(bool3.one), size_of(bool3)) == (True, True, 3)
