"""A hash map that keeps many values for each key.

Entries lie in order of arrival in three blocks: `_keys`, whose length is the number of entries, `_values` and `_next`.
`_buckets`, whose capacity is a power of two, holds the newest entry of each chain, and -1 ends a chain.
"""

import zlib
from collections.abc import Iterator
from typing import Any, Generic, Self, TypeVar

from minidots._containers.container import CAPACITY, LENGTH, Block, Container
from minidots._errors import message
from minidots._memory.allocator import Allocator
from minidots._types.arithmetic import truncate
from minidots._types.layout import Layout, layout_of

K = TypeVar("K")
V = TypeVar("V")

HASH_FACTOR, HASH_SHIFT = 0x9E3779B1, 15
SMALLEST_GROWN = 8


def require_key(layout: Layout) -> None:
    if any(leaf.code not in tuple("?bBhHiI") for _, leaf in layout.leaves()):
        raise TypeError(message("bad_key", key=layout.name))


def _mix(key: Any, state: int = 0) -> int:
    if isinstance(key, tuple):
        for part in key:
            state = _mix(part, state)
        return state
    if isinstance(key, bytes):
        key = zlib.crc32(key)
    elif isinstance(key, float):
        key = truncate(key, "uint")
    return (state ^ int(key)) * HASH_FACTOR & 0xFFFFFFFF


class NativeParallelMultiHashMap(Container, Generic[K, V]):
    """Keys are integers of up to 32 bits, or structs of them such as `int3` and `Entity`.

    `any_key` allows other types. Floats make poor keys, since only those that are equal to the last bit match.
    """

    def __init__(
        self, key: type[K], value: type[V], capacity: int, allocator: Allocator, *, any_key: bool = False
    ) -> None:
        self._keys, self._values = Block(layout_of(key), capacity), Block(layout_of(value), capacity)
        if not any_key:
            require_key(self._keys.layout)
        self._next, self._buckets = Block(layout_of(int), capacity), Block(layout_of(int), 0)
        self._rehash()
        super().__init__(f"{type(self).__name__}[{self._keys.layout.name}, {self._values.layout.name}]", allocator)

    def _bucket(self, key: K) -> int:
        mixed = _mix(key)
        return (mixed ^ mixed >> HASH_SHIFT) & self._buckets.numbers[CAPACITY] - 1

    def _link(self, entry: int, key: K) -> None:
        bucket = self._bucket(key)
        self._next.set(entry, self._buckets.get(bucket))
        self._buckets.set(bucket, entry)

    def _rehash(self) -> None:
        self._buckets.reserve(2 << max(self._keys.numbers[CAPACITY] - 1, 0).bit_length())
        self._buckets.bytes.fill(0xFF)
        for entry in range(self._keys.numbers[LENGTH]):
            self._link(entry, self._keys.get(entry))

    def _blocks(self) -> tuple[Block, ...]:
        return self._keys, self._values, self._next, self._buckets

    def _grow(self, length: int = 0) -> None:
        self._require_room(self._keys)
        self.reserve(max(length, 2 * self._keys.numbers[LENGTH], SMALLEST_GROWN))

    def reserve(self, capacity: int) -> None:
        """Makes room for this many entries. The capacity never shrinks."""
        self._check(True)
        self._values.numbers[LENGTH] = self._keys.numbers[LENGTH]
        for block in (self._keys, self._values, self._next):
            block.reserve(max(capacity, block.numbers[CAPACITY]))
        self._values.numbers[LENGTH] = 0
        self._rehash()

    def _matching(self, entry: int, key: K) -> int:
        """The first entry with this key, from `entry` on along its chain, or -1."""
        while entry >= 0 and self._keys.get(entry) != key:
            entry = self._next.get(entry)
        return entry

    def _entries(self, key: K) -> Iterator[int]:
        """As in Unity, it finds the way on before it gives an entry, so that the caller may change the map."""
        key = self._keys.layout.coerce(key)
        entry = self._buckets.get(self._bucket(key))
        while (found := self._matching(entry, key)) >= 0:
            entry = self._next.get(found)
            yield found

    def _check_entry(self, entry: int, writes: bool = False) -> None:
        self._check(writes)
        if not 0 <= entry < self._keys.numbers[LENGTH]:
            raise IndexError(message("index_outside", index=entry, name=self._guard.name, length=len(self)))

    @property
    def capacity(self) -> int:
        self._check(False, adding=True)
        return self._keys.numbers[CAPACITY]

    def __len__(self) -> int:
        self._check(False)
        return self._keys.numbers[LENGTH]

    def __contains__(self, key: K) -> bool:
        self._check(False)
        return next(self._entries(key), -1) >= 0

    def add(self, key: K, value: V) -> None:
        self._check(True, adding=True)
        key, entry = self._keys.layout.coerce(key), self._keys.numbers[LENGTH]
        if entry == self._keys.numbers[CAPACITY]:
            self._grow()
        self._values.set(entry, value)
        self._keys.set(entry, key)
        self._link(entry, key)
        self._keys.numbers[LENGTH] = entry + 1

    add_entry = add  # For a subclass that gives `add` another meaning.

    def values_for_key(self, key: K) -> Iterator[V]:
        """Newest first."""
        self._check(False)
        return map(self._values.get, self._entries(key))

    def first_entry(self, key: K) -> int:
        """The number of the key's newest entry, or -1. Entries are numbered from 0, and anew after `remove`."""
        self._check(False, adding=True)
        return next(self._entries(key), -1)

    def next_entry(self, entry: int) -> int:
        """The next older entry with the same key, or -1."""
        key = self.key_at(entry)
        return self._matching(self._next.get(entry), key)

    def key_at(self, entry: int) -> K:
        self._check_entry(entry)
        key: K = self._keys.get(entry)
        return key

    def value_at(self, entry: int) -> V:
        self._check_entry(entry)
        value: V = self._values.get(entry)
        return value

    def set_value_at(self, entry: int, value: V) -> None:
        self._check_entry(entry, True)
        self._values.set(entry, value)

    def count_values_for_key(self, key: K) -> int:
        self._check(False)
        return sum(1 for _ in self._entries(key))

    def items(self) -> list[tuple[K, V]]:
        return [(self._keys.get(entry), self._values.get(entry)) for entry in range(len(self))]

    def remove(self, key: K) -> int:
        """Removes all of a key's values and says how many there were. It rebuilds the map, so use it sparingly."""
        self._check(True)
        gone = set(self._entries(key))
        if gone:
            kept = [item for entry, item in enumerate(self.items()) if entry not in gone]
            self.clear()
            for item in kept:
                self.add_entry(*item)
        return len(gone)

    def clear(self) -> None:
        self._check(True)
        self._keys.numbers[LENGTH] = 0
        self._buckets.bytes.fill(0xFF)

    def as_parallel_writer(self) -> Self:
        """What a parallel job needs in order to add. It cannot read, and it cannot grow the map."""
        return self._twin(_adds_only=True)
