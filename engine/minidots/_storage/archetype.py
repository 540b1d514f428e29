"""Archetypes, and the partitions into which shared component values divide their chunks."""

from typing import Any, NamedTuple

from minidots._errors import EngineError
from minidots._memory.pool import ChunkPool, Watcher
from minidots._types.capacity import (
    CHUNK_SIZE,
    ENTITY_SIZE,
    HEADER_SIZE,
    MAX_CAPACITY,
    chunk_capacity,
    padded,
)
from minidots._types.components import ComponentType

MAX_SHARED = 16


class ChunkArray(NamedTuple):
    """One array inside a chunk."""

    name: str
    offset: int
    item_size: int
    length: int  # In bytes, without the padding that follows.
    padding: int


class Archetype:
    """One set of component types, and the layout of every chunk that holds entities with exactly that set."""

    def __init__(self, components: frozenset[ComponentType], pool: ChunkPool) -> None:
        self._set, self._pool = components, pool
        self._components = ordered = sorted(components, key=lambda component: component.order)
        self._shared = [component for component in ordered if component.kind == "shared"]
        if len(self._shared) > MAX_SHARED:
            raise EngineError(
                f"An archetype may have at most {MAX_SHARED} shared components, but this has {len(self._shared)}. "
                "Merge some, or make them ordinary components."
            )
        try:
            fits = chunk_capacity(component.size for component in ordered)
        except ValueError as error:
            raise ValueError(f"The archetype {self.name} is too large. {error}") from None
        self.capacity: int = min([fits, *(component.max_chunk_capacity for component in ordered)])

        self._offsets = dict.fromkeys(ordered, 0)  # 0 for a type without an array.
        self._columns = [(HEADER_SIZE, ENTITY_SIZE)]
        for component in ordered:
            if component.size:
                offset, size = self._columns[-1]
                self._offsets[component] = offset + padded(size * self.capacity)
                self._columns.append((self._offsets[component], component.size))

        self._tables = [pool.tables_for(component) for component in ordered]
        self._enableable = [tables for tables in self._tables if tables.component.enableable]
        self._chunk_wide = [tables for tables in self._tables if tables.component.kind == "chunk"]
        self._owning = [component for component in ordered if component.kind in ("buffer", "managed")]
        self._cleanup = frozenset(component for component in ordered if component.cleanup)
        self._partitions: dict[tuple[Any, ...], Partition] = {}
        self._moves: dict[Archetype | None, Move] = {}
        self._watchers: set[Watcher] = set()

    @property
    def types(self) -> tuple[type, ...]:
        return tuple(component.cls for component in self._components)

    @property
    def name(self) -> str:
        return ", ".join(component.name for component in self._components) or "no components"

    @property
    def entity_size(self) -> int:
        """Bytes for each entity, its ID included."""
        return sum(size for _, size in self._columns)

    @property
    def arrays(self) -> list[ChunkArray]:
        """The arrays that follow the chunk's header, the entity IDs first."""
        names = ["Entity", *(component.name for component in self._components if component.size)]
        return [
            ChunkArray(name, offset, size, size * self.capacity, padded(size * self.capacity) - size * self.capacity)
            for name, (offset, size) in zip(names, self._columns, strict=True)
        ]

    @property
    def unused_bytes(self) -> int:
        """What is left at the end of each chunk."""
        offset, size = self._columns[-1]
        return CHUNK_SIZE - offset - padded(size * self.capacity)

    @property
    def limited_by_bytes(self) -> bool:
        """Whether room, rather than the limit of 128 or a type's own, set the capacity."""
        return self.capacity < min([MAX_CAPACITY, *(component.max_chunk_capacity for component in self._components)])

    @property
    def chunk_counts(self) -> list[int]:
        """How many entities each of its chunks holds."""
        counts = self._pool.count_at
        return [counts[chunk] for partition in self._partitions.values() for chunk in partition.chunks]

    @property
    def entity_count(self) -> int:
        return sum(self.chunk_counts)

    def __repr__(self) -> str:
        return f"Archetype({self.name})"

    def _move_to(self, other: "Archetype | None") -> "Move":
        move = self._moves.get(other)
        if move is None:
            move = self._moves[other] = Move(self, other)
        return move


class Partition:
    """The chunks of one archetype that have the same shared values. Dictionaries serve as ordered sets."""

    __slots__ = ("archetype", "chunks", "number", "open", "shared")

    def __init__(self, number: int, archetype: Archetype, shared: dict[ComponentType, Any]) -> None:
        self.number, self.archetype, self.shared = number, archetype, shared
        self.chunks: dict[int, None] = {}
        self.open: dict[int, None] = {}  # Those with room.


class Move:
    """What it takes to bring an entity from one archetype to another, or to none. Worked out once for each pair."""

    def __init__(self, source: Archetype, target: Archetype | None) -> None:
        kept = source._set & target._set if target else frozenset()
        self.dropped = [component for component in source._owning if component not in kept]
        if target is None:
            return
        self.copies = [(HEADER_SIZE, HEADER_SIZE, ENTITY_SIZE)]
        self.added: list[tuple[int, ComponentType]] = []
        for component, offset in target._offsets.items():
            if component.size and component in kept:
                self.copies.append((source._offsets[component], offset, component.size))
            elif component.size:
                self.added.append((offset, component))
        self.bytes = sum(size for _, _, size in self.copies)
        self.kept_tables = [tables for tables in target._tables if tables.component in kept]
        self.new_tables = [tables for tables in target._tables if tables.component not in kept]
        self.same_layout = source.capacity == target.capacity and len(self.copies) == len(source._columns) == len(
            target._columns
        )
