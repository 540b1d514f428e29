import random

import numpy as np
import pytest

from minidots import Allocator, NativeArray, NativeList, NativeParallelMultiHashMap, SafetyError, World, leaks
from minidots.mathematics import float3, int3


def test_an_array_is_typed_and_bounded():
    with NativeArray(float3, np.arange(6).reshape(2, 3), Allocator.PERSISTENT) as points:
        points.view(writable=True)[0] += 1
        assert list(points) == [float3(1, 2, 3), float3(3, 4, 5)]
        for index in (-1, 2):
            with pytest.raises(IndexError, match=rf"Index {index} is outside NativeArray\[float3\], of length 2"):
                points[index]


def test_a_list_grows_and_keeps_its_elements():
    with NativeList(int, Allocator.PERSISTENT, capacity=0) as numbers:
        for number in range(5):
            numbers.add(number)
        numbers.remove_at_swap_back(0)
        numbers.resize(6)
        assert list(numbers) == [4, 1, 2, 3, 0, 0]


def test_the_multi_hash_map_agrees_with_a_dictionary():
    chance, model = random.Random(1), {}
    with NativeParallelMultiHashMap(int3, int, 1, Allocator.PERSISTENT) as cells:
        for number in range(400):
            key = int3(*(chance.randint(-2, 1) for _ in range(3)))
            if number % 20 == 19:
                assert cells.remove(key) == len(model.pop(key, []))
            else:
                cells.add(key, number)
                model.setdefault(key, []).insert(0, number)
            assert (key in cells) == (key in model)
        assert {key: list(cells.values_for_key(key)) for key in model} == model
        assert len(cells) == sum(map(len, model.values()))


def test_float_keys_are_refused():
    with pytest.raises(TypeError, match="float3 cannot be a key"):
        NativeParallelMultiHashMap(float3, int, 1, Allocator.TEMP)


def test_each_allocator_has_its_lifetime():
    World(log=len).update()  # Claims whatever earlier tests left behind.
    messages = []
    world = World(log=messages.append)
    allocators = (Allocator.TEMP, Allocator.TEMP_JOB, Allocator.PERSISTENT)
    temp, temp_job, persistent = (NativeArray(int, 1, allocator) for allocator in allocators)
    for _ in range(4):
        world.update()
    with pytest.raises(SafetyError, match="its frame had ended"):
        temp[0]
    assert messages == []
    world.update()
    world.update()
    assert len(messages) == 1
    assert messages[0].startswith("Leak: NativeArray[int] (TempJob), allocated at test_containers.py, line")

    before = len(leaks())
    assert "(Persistent), allocated at test_containers.py" in leaks()[-1]
    temp_job.dispose()
    persistent.dispose()
    assert len(leaks()) == before - 2
