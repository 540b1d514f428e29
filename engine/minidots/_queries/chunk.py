"""One chunk, as a chunk job, a lab or an inspector sees it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from minidots._errors import EngineError, message
from minidots._memory.pool import STRIDE
from minidots._queries.terms import value_at
from minidots._storage.archetype import Archetype
from minidots._storage.selection import Selection
from minidots._storage.store import Store
from minidots._types.access import Access
from minidots._types.capacity import CHUNK_SIZE, ENTITY_SIZE, HEADER_SIZE
from minidots._types.columns import Columns
from minidots._types.components import ComponentType, component_type
from minidots._types.entity import EntityArray
from minidots._types.layout import layout_of
from minidots._types.scalars import ulong
from minidots._types.structs import struct


@struct
class ChunkSummary:
    """What a chunk job that is compiled knows of its chunk. `low` and `high` have a bit for each matching entity."""

    index: int
    count: int
    low: ulong
    high: ulong
    is_masked: bool  # Whether any of its entities does not match.


def summaries_of(selection: Selection) -> NDArray[Any]:
    summaries = np.zeros(len(selection.chunks), layout_of(ChunkSummary).dtype)
    summaries["index"], summaries["count"] = selection.chunks, selection.counts
    summaries["low"], summaries["high"] = np.packbits(selection.grid(), axis=1, bitorder="little").view(np.uint64).T
    summaries["is_masked"] = selection.matches < selection.counts
    return summaries


class Chunk:
    """Its `index`, `archetype` and `count` are a snapshot. Its data is valid for as long as a reference is."""

    def __init__(self, store: Store, index: int, mask: NDArray[np.bool_] | None = None) -> None:
        self._store, self._lease, self._mask = store, store.lease(), mask
        self.index = index
        self.count: int = store.pool.count_at[index]
        self._archetype = store.partitions[store.pool.owner_at[index]].archetype
        self.archetype: Archetype = self._archetype.view

    @property
    def capacity(self) -> int:
        return self.archetype.capacity

    @property
    def mask(self) -> NDArray[np.bool_]:
        """Which entities match the query. The arrays hold the others too, so code that writes has to honour it."""
        return np.ones(self.count, np.bool_) if self._mask is None else self._mask[: self.count].copy()

    @property
    def entities(self) -> EntityArray:
        return EntityArray(self._bytes(HEADER_SIZE, ENTITY_SIZE * self.count).view(np.int32).copy())

    def has(self, kind: type) -> bool:
        return component_type(kind) in self._archetype.types

    def __getitem__(self, asked: Any) -> Any:
        """`chunk[T]` is a read-only NumPy view and `chunk[RW[T]]` a writable one. A shared type gives its value."""
        writes = isinstance(asked, Access) and asked.writes
        component = self._require(asked.target if isinstance(asked, Access) else asked)
        if component.kind in ("shared", "chunk"):
            return self._view(component, False)
        tables = self._store.pool.tables[component]
        self._store.wait(tables, writes)
        if writes:
            tables.versions[self.index] = self._store.version
        return self._view(component, writes)

    def change_version(self, kind: type) -> int:
        """The world's version when this chunk's array of that type was last open to writing."""
        component = self._require(kind)
        self._store.apply_stamps()
        return int(self._store.pool.tables[component].versions[self.index])

    def __bytes__(self) -> bytes:
        return self._bytes(0, CHUNK_SIZE).tobytes()

    def __len__(self) -> int:
        return self.count

    def __repr__(self) -> str:
        return f"<chunk {self.index}: {self.count} of {self.capacity}, {self.archetype.name}>"

    def _require(self, kind: type) -> ComponentType:
        component = component_type(kind)
        if component not in self._archetype.types:
            raise EngineError(message("chunk_lacks_component", component=component.name, archetype=self.archetype.name))
        self._bytes(0, 0)
        return component

    def _bytes(self, offset: int, length: int) -> NDArray[np.uint8]:
        if self._lease.has_ended:
            self._lease = self._lease.renewed(f"Chunk {self.index}")
        start = self.index * STRIDE + offset
        return self._store.pool.bytes[start : start + length]

    def _view(self, component: ComponentType, writes: bool) -> Any:
        if component.kind in ("shared", "chunk"):
            return value_at(self._store, component, self.index, 0)
        require_arrays(component)
        array = self._bytes(self._archetype.offsets[component], component.size * self.count)
        array.flags.writeable = writes
        return Columns(np.frombuffer(array, component.layout.dtype), component.name)


def unguarded_view(chunk: Chunk, component: ComponentType, writes: bool) -> Any:
    """`chunk[T]` for a chunk job, whose access was checked when it was scheduled."""
    return chunk._view(component, writes)


def require_arrays(component: ComponentType) -> None:
    if component.kind != "data":
        raise EngineError(message("no_plain_array", component=component.name, kind=component.kind))


def chunks_of(selection: Selection) -> list[Chunk]:
    store, mask = selection.store, selection.mask
    return [
        Chunk(store, index, None if mask is None else mask[place])
        for place, index in enumerate(selection.chunks.tolist())
    ]
