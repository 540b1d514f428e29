"""Archetypes, and the partitions into which shared component values divide their chunks."""

from typing import Any, NamedTuple

from minidots._errors import EngineError, message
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


class ArchetypeData:
    """One set of component types, and the layout of every chunk that holds entities with exactly that set.

        | header | Entity × capacity | first component × capacity | second component × capacity | unused |

    Code outside the engine is given `view`, which cannot change it.
    """

    def __init__(self, components: frozenset[ComponentType], pool: ChunkPool) -> None:
        self.types, self.pool, self.view = components, pool, Archetype(self)
        self.components = ordered = sorted(components, key=lambda component: component.order)
        self.name = ", ".join(component.name for component in ordered) or "no components"
        self.shared = [component for component in ordered if component.kind == "shared"]
        if len(self.shared) > MAX_SHARED:
            raise EngineError(message("too_many_shared", limit=MAX_SHARED, count=len(self.shared)))
        try:
            fits = chunk_capacity(component.size for component in ordered)
        except ValueError as error:
            raise ValueError(message("archetype_too_large", archetype=self.name, reason=str(error))) from None
        self.capacity: int = min([fits, *(component.max_chunk_capacity for component in ordered)])

        # Where each type's array starts in a chunk. A type with no array, such as a tag, has 0.
        self.offsets = dict.fromkeys(ordered, 0)
        self.columns = [(HEADER_SIZE, ENTITY_SIZE)]  # The offset and item size of each array, the IDs first.
        for component in ordered:
            if component.size:
                offset, size = self.columns[-1]
                self.offsets[component] = offset + padded(size * self.capacity)
                self.columns.append((self.offsets[component], component.size))

        self.entity_size = sum(size for _, size in self.columns)

        self.tables = [pool.tables_for(component) for component in ordered]
        self.enableable = [tables for tables in self.tables if tables.component.enableable]
        self.chunk_wide = [tables for tables in self.tables if tables.component.kind == "chunk"]
        # These own something outside the chunk, which has to be freed or copied with the entity.
        self.owning = [component for component in ordered if component.kind in ("buffer", "managed")]
        self.cleanup = frozenset(component for component in ordered if component.cleanup)
        self.partitions: dict[tuple[Any, ...], Partition] = {}  # By their shared values.
        self.watchers: set[Watcher] = set()  # Queries that have to select again when its chunks change.
        self._moves: dict[ArchetypeData | None, Move] = {}

    def move_to(self, other: "ArchetypeData | None") -> "Move":
        move = self._moves.get(other)
        if move is None:
            move = self._moves[other] = Move(self, other)
        return move


class Archetype:
    """One set of component types, and the layout of every chunk that holds entities with exactly that set."""

    def __init__(self, data: ArchetypeData) -> None:
        self._data = data

    @property
    def types(self) -> tuple[type, ...]:
        return tuple(component.cls for component in self._data.components)

    @property
    def name(self) -> str:
        return self._data.name

    @property
    def capacity(self) -> int:
        """How many entities fit in one chunk."""
        return self._data.capacity

    @property
    def entity_size(self) -> int:
        """Bytes for each entity, its ID included."""
        return self._data.entity_size

    @property
    def arrays(self) -> list[ChunkArray]:
        """The arrays that follow the chunk's header, the entity IDs first."""
        names = ["Entity", *(component.name for component in self._data.components if component.size)]
        return [
            ChunkArray(name, offset, size, size * self.capacity, padded(size * self.capacity) - size * self.capacity)
            for name, (offset, size) in zip(names, self._data.columns, strict=True)
        ]

    @property
    def unused_bytes(self) -> int:
        """What is left at the end of each chunk."""
        offset, size = self._data.columns[-1]
        return CHUNK_SIZE - offset - padded(size * self.capacity)

    @property
    def limited_by_bytes(self) -> bool:
        """Whether room, rather than the limit of 128 or a type's own, set the capacity."""
        limits = [component.max_chunk_capacity for component in self._data.components]
        return self.capacity < min([MAX_CAPACITY, *limits])

    @property
    def chunk_counts(self) -> list[int]:
        """How many entities each of its chunks holds."""
        counts = self._data.pool.count_at
        return [counts[chunk] for partition in self._data.partitions.values() for chunk in partition.chunks]

    @property
    def entity_count(self) -> int:
        return sum(self.chunk_counts)

    def __repr__(self) -> str:
        return f"Archetype({self.name})"


class Partition:
    """The chunks of one archetype that have the same shared values. Dictionaries serve as ordered sets."""

    __slots__ = ("archetype", "chunks", "number", "open", "shared")

    def __init__(self, number: int, archetype: ArchetypeData, shared: dict[ComponentType, Any]) -> None:
        self.number, self.archetype, self.shared = number, archetype, shared
        self.chunks: dict[int, None] = {}
        self.open: dict[int, None] = {}  # The chunks that have room for another entity.


class Move:
    """What it takes to bring an entity from one archetype to another, or to none. Worked out once for each pair."""

    def __init__(self, source: ArchetypeData, target: ArchetypeData | None) -> None:
        kept = source.types & target.types if target else frozenset()
        self.dropped = [component for component in source.owning if component not in kept]
        if target is None:
            return
        # For each array that both have: its old offset, its new offset, and its item size.
        self.copies = [(HEADER_SIZE, HEADER_SIZE, ENTITY_SIZE)]
        self.added: list[tuple[int, ComponentType]] = []
        for component, offset in target.offsets.items():
            if component.size and component in kept:
                self.copies.append((source.offsets[component], offset, component.size))
            elif component.size:
                self.added.append((offset, component))
        self.bytes = sum(size for _, _, size in self.copies)
        self.kept_tables = [tables for tables in target.tables if tables.component in kept]
        self.new_tables = [tables for tables in target.tables if tables.component not in kept]
        # With the same layout, a whole chunk can change its archetype without any byte being copied.
        self.same_layout = source.capacity == target.capacity and len(self.copies) == len(source.columns) == len(
            target.columns
        )
