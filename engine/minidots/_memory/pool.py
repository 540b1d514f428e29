"""One growable block of memory that holds all of a world's chunks, so that one NumPy call can reach across them.

An entity's place is its *slot*, `chunk * 128 + row`. A component's address in the pool is
`chunk * STRIDE + offset of its array + row * size`. Growing the pool moves it, and only a structural change grows it.
"""

from typing import Any, Protocol
from weakref import WeakSet

import numpy as np
from numpy.typing import NDArray

from minidots._memory.linear import address_of, grown, zeros
from minidots._safety.guard import Guard
from minidots._safety.handle import COMPLETED, Node
from minidots._types.capacity import CACHE_LINE, CHUNK_SIZE, MAX_CAPACITY
from minidots._types.components import ComponentType

# Chunks exactly 16 KiB apart would all compete for the same few sets of the processor's cache.
STRIDE = CHUNK_SIZE + CACHE_LINE
ROW_BITS = 7
ROW_MASK = MAX_CAPACITY - 1


class Watcher(Protocol):
    """A query that caches the chunks that it matches. Setting `selection` to None makes it select again."""

    selection: Any


def invalidate(watchers: set[Watcher]) -> None:
    for watcher in watchers:
        watcher.selection = None
    watchers.clear()


class TypeTables:
    """What a world keeps about one component type outside the chunks' arrays."""

    def __init__(self, component: ComponentType, chunks: int) -> None:
        self.component = component
        self.versions: NDArray[np.uint32] = zeros(chunks, np.uint32)
        # A byte for each enabled bit, so that two threads never share one.
        self.bits: NDArray[np.bool_] = zeros((chunks, MAX_CAPACITY if component.enableable else 0), np.bool_)
        self.watchers: set[Watcher] = set()  # Queries whose results depend on the bits.
        self.chunk_values: dict[int, Any] = {}
        self.guard = Guard(component.name)
        self.writer: Node = COMPLETED  # What later systems have to wait for.
        self.readers: list[Node] = []

    def fence(self, writes: bool) -> list[Node]:
        """The jobs that a new reader or writer of this type has to wait for."""
        return [self.writer, *self.readers] if writes else [self.writer]


class ChunkPool:
    def __init__(self) -> None:
        self.counts: NDArray[np.int32] = np.zeros(0, np.int32)
        self.owners: NDArray[np.int32] = np.zeros(0, np.int32)  # Each chunk's partition.
        self.bytes: NDArray[np.uint8] = np.zeros(0, np.uint8)
        self.free: list[int] = []
        self.tables: dict[ComponentType, TypeTables] = {}
        self.watchers: WeakSet[Watcher] = WeakSet()  # Every query, since growing moves the chunks of all.
        self._grow(1)

    def tables_for(self, component: ComponentType) -> TypeTables:
        tables = self.tables.get(component)
        if tables is None:
            tables = self.tables[component] = TypeTables(component, len(self.counts))
        return tables

    def reserve(self, number: int) -> None:
        """Makes sure that so many chunks are free."""
        if number > len(self.free):
            # The spare eighth lets a batch migration work in slices without growing the pool again.
            needed = len(self.counts) - len(self.free) + number
            self._grow(max(needed + needed // 8, len(self.counts) * 5 // 4) + 4)

    def take(self, number: int) -> list[int]:
        self.reserve(number)
        taken = self.free[: -number - 1 : -1]
        del self.free[-number:]
        return taken

    def _grow(self, chunks: int) -> None:
        before = len(self.counts)
        block = zeros(chunks * STRIDE + CACHE_LINE, np.uint8)
        start = -address_of(block) % CACHE_LINE
        moved = block[start : start + chunks * STRIDE]
        moved[: len(self.bytes)] = self.bytes
        self.bytes, self.address = moved, address_of(moved)
        self.counts, self.owners = grown(self.counts, chunks), grown(self.owners, chunks)
        # For reading one item at a time, a memoryview is several times faster than a NumPy array.
        self.memory, self.count_at, self.owner_at = moved.data, self.counts.data, self.owners.data
        for tables in self.tables.values():
            tables.versions, tables.bits = grown(tables.versions, chunks), grown(tables.bits, chunks)
        self.free[:0] = range(chunks - 1, before - 1, -1)
        for watcher in self.watchers:
            watcher.selection = None

    def arrays(self, offset: int, length: int) -> NDArray[np.uint8]:
        """The same stretch of every chunk, one chunk to a row."""
        return self.bytes.reshape(-1, STRIDE)[:, offset : offset + length]
