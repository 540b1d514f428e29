"""Temporary containers and list edits stay inside compiled code."""

import pytest
from support.jobs import define

from minidots import Allocator, NativeList, SafetyError
from minidots.burst._instance import Instance

SOURCE = """
@burst
@parallel_for
def work(i: int, out: NativeArray[int]):
    near, seen = NativeList(int, Allocator.TEMP, capacity=2), NativeArray(int, 8, Allocator.TEMP)
    cells = NativeParallelMultiHashMap(int, int, 0, Allocator.TEMP)
    for k in range(20):
        near.add(i + k)
        cells.add(k % 4, k)
    near.remove_at(0)
    near.insert(1, -1)
    seen[i % 8] += 1
    out[i] = near[0] + 10 * near[1] + 100 * sum(seen) + 1000 * cells.remove(2)

@burst
@single_job
def many(out: NativeArray[int], size: int):
    for i in range(len(out)):
        spare = NativeArray(int, size, Allocator.TEMP)
        spare[size - 1] += i
        out[i] = spare[size - 1]
        spare.dispose()

@burst
@single_job
def late(out: NativeArray[int]):
    spare = NativeList(int, Allocator.TEMP)
    spare.dispose()
    out[0] = 1 + spare.is_created
    spare.add(1)
"""


@pytest.fixture
def python_calls(monkeypatch):
    calls, host = [], Instance._host

    def counted(self, site):
        calls.append(site)
        return host(self, site)

    monkeypatch.setattr(Instance, "_host", counted)
    return calls


def test_each_index_has_fresh_containers_in_the_same_memory(array, python_calls):
    out = array(int, 5_000)
    define(SOURCE)["work"].run(length=len(out), out=out)
    assert out.view().tolist() == [i + 1 - 10 + 100 + 5_000 for i in range(5_000)]
    assert len(python_calls) == 1


def test_disposing_gives_the_memory_back(array, python_calls):
    out = array(int, 300)
    define(SOURCE)["many"].run(out=out, size=10_000)
    assert list(out) == list(range(300))
    assert len(python_calls) <= 3


def test_a_temporary_container_cannot_be_used_after_dispose(way, array):
    out = array(int, 1)
    with pytest.raises(SafetyError, match=r"NativeList\[int\] was used after it was disposed of.*, line 27"):
        way(define(SOURCE)["late"]).run(out=out)
    assert out[0] == 1


def test_inserting_and_removing_keep_the_order(kept):
    numbers = kept(NativeList(int, Allocator.PERSISTENT, capacity=1))
    for index, value in [(0, 2), (0, 1), (2, 4), (2, 3)]:
        numbers.insert(index, value)
    numbers.remove_at(1)
    assert list(numbers) == [1, 3, 4]
    for mistake in (lambda: numbers.insert(4, 0), lambda: numbers.insert(-1, 0), lambda: numbers.remove_at(3)):
        with pytest.raises(IndexError):
            mistake()
    assert list(numbers) == [1, 3, 4]
