"""The chunks that a query matches at one moment, as arrays."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minidots._memory.linear import address_of
from minidots._memory.pool import ROW_BITS, STRIDE
from minidots._storage.rows import ROWS
from minidots._storage.store import Store
from minidots._types.capacity import ENTITY_SIZE, HEADER_SIZE, MAX_CAPACITY
from minidots._types.components import ComponentType
from minidots._types.entity import EntityArray


class Selection:
    """A selection never changes. A query makes a new one when its chunks, their enabled bits or their addresses do.

    `mask` is None when every entity of every chunk matches. Otherwise it has 128 bytes for each chunk, 1 for a match.
    """

    def __init__(self, store: Store, chunks: NDArray[np.intp], mask: NDArray[np.bool_] | None = None) -> None:
        self.store, self.chunks, self.mask = store, chunks, mask
        self.counts: NDArray[np.int32] = store.pool.counts[chunks]
        self.cache: dict[Any, Any] = {}  # Results that others work out from it, which last as long as it does.

    def where(self, kept: NDArray[np.bool_]) -> "Selection":
        return self if kept.all() else self.part(kept)

    def part(self, kept: slice | NDArray[np.bool_]) -> "Selection":
        return Selection(self.store, self.chunks[kept], None if self.mask is None else self.mask[kept])

    @cached_property
    def matches(self) -> NDArray[np.int32]:
        """How many entities match in each chunk."""
        return self.counts if self.mask is None else self.mask.sum(axis=1, dtype=np.int32)

    @cached_property
    def total(self) -> int:
        return int(self.matches.sum())

    @cached_property
    def first_indices(self) -> NDArray[np.int32]:
        """How many entities match before each chunk."""
        return np.cumsum(self.matches, dtype=np.int32) - self.matches

    @cached_property
    def owners(self) -> NDArray[np.int32]:
        return self.store.pool.owners[self.chunks]

    @cached_property
    def runs(self) -> list[slice]:
        """The stretches of chunks that belong to one partition."""
        ends = [*(np.flatnonzero(self.owners[1:] != self.owners[:-1]) + 1).tolist(), len(self.chunks)]
        return [slice(start, end) for start, end in zip([0, *ends], ends, strict=False) if end > start]

    def starts(self, component: ComponentType | None) -> NDArray[np.intp]:
        """Where each chunk's array of a component, or of entity IDs, starts in the pool."""
        return self.chunks * STRIDE + (self.store.offsets(component)[self.owners] if component else HEADER_SIZE)

    def addresses(self, component: ComponentType | None) -> NDArray[np.int64]:
        """The same as absolute addresses, for compiled code."""
        return self.starts(component).astype(np.int64) + self.store.pool.address

    def bit_addresses(self, component: ComponentType) -> NDArray[np.int64]:
        return self.chunks.astype(np.int64) * MAX_CAPACITY + address_of(self.store.pool.tables_for(component).bits)

    def grid(self) -> NDArray[np.bool_]:
        """128 flags for each chunk, true where a row holds a matching entity. Unlike `mask`, it is never None."""
        return self.counts[:, None] > ROWS if self.mask is None else self.mask

    def slots(self) -> NDArray[np.intp]:
        return ((self.chunks << ROW_BITS)[:, None] + ROWS)[self.grid()]

    def gather(self, component: ComponentType | None) -> NDArray[np.uint8]:
        """A copy of the matching entities' bytes, taken a whole array at a time."""
        size, parts = component.size if component else ENTITY_SIZE, []
        for run in self.runs:
            archetype = self.store.partitions[self.owners[run.start]].archetype
            capacity, counts = archetype.capacity, self.counts[run]
            offset = archetype.offsets[component] if component else HEADER_SIZE
            whole = self.store.pool.arrays(offset, capacity * size)[self.chunks[run]].reshape(-1)
            if self.mask is None and (counts[:-1] == capacity).all():
                parts.append(whole[: int(counts.sum()) * size])
            else:
                kept = counts[:, None] > ROWS[:capacity] if self.mask is None else self.mask[run, :capacity]
                parts.append(whole.view(f"V{size}")[kept.reshape(-1)].view(np.uint8))
        return parts[0] if len(parts) == 1 else np.concatenate([np.zeros(0, np.uint8), *parts])

    def entities(self) -> EntityArray:
        return EntityArray(self.gather(None).view(np.int32))
