"""All the state of a world's entities, and the bookkeeping that every structural change shares."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from minidots._errors import EngineError, SafetyError
from minidots._memory.heap import Heap
from minidots._memory.pool import ROW_BITS, ROW_MASK, STRIDE, ChunkPool, TypeTables, invalidate
from minidots._safety.handle import JobHandle, Running
from minidots._safety.trace import Trace
from minidots._storage.archetype import Archetype, Partition
from minidots._storage.entities import EntityTable
from minidots._types.components import ComponentType
from minidots._types.entity import Entity

if TYPE_CHECKING:
    from minidots._storage.matching import Match, Requirements

_MAX_STAMPS = 256


@dataclass
class Counters:
    """Running totals. Subtract an earlier `copy()`, or `reset()` them, to measure a stretch of work."""

    created: int = 0
    destroyed: int = 0
    migrations: int = 0  # Entities copied to another chunk.
    bytes_moved: int = 0  # What those copies carried, IDs included.
    bytes_backfilled: int = 0  # Copies of a chunk's last entities into the gaps that others left.
    chunks_relabelled: int = 0  # Chunks that changed archetype where they lay, copying nothing.
    structural_changes: int = 0  # Calls, however many entities each touched.
    sync_points: int = 0  # Structural changes that had to wait for jobs.

    def reset(self) -> None:
        vars(self).update(vars(Counters()))

    def copy(self) -> "Counters":
        return Counters(**vars(self))

    def __sub__(self, earlier: "Counters") -> "Counters":
        return Counters(**{name: value - getattr(earlier, name) for name, value in vars(self).items()})


class Stamp:
    """Chunks that were open to writing. Their change versions are raised only when someone needs them."""

    __slots__ = ("chunks", "tables")

    def __init__(self, store: "Store", chunks: NDArray[np.intp], tables: list[TypeTables]) -> None:
        self.chunks, self.tables = chunks, tables
        if len(store.stamps) > _MAX_STAMPS:
            store.apply_stamps()


class Store:
    def __init__(self) -> None:
        self.pool, self.entities, self.heap, self.counters = ChunkPool(), EntityTable(), Heap(), Counters()
        self.archetypes: dict[frozenset[ComponentType], Archetype] = {}
        self.partitions: list[Partition] = []
        self.matches: WeakValueDictionary[Requirements, Match] = WeakValueDictionary()
        self.version = 1
        self.stamps: dict[Stamp, int] = {}
        self.jobs: dict[JobHandle, bool] = {}  # Scheduled and not yet run.
        self.iterating = 0
        self.trace: Trace | None = None
        self._free_partitions: list[int] = []
        self._offsets: dict[ComponentType, NDArray[np.int32]] = {}
        self._lease: memoryview | None = None

    def archetype(self, components: frozenset[ComponentType]) -> Archetype:
        archetype = self.archetypes.get(components)
        if archetype is None:
            archetype = self.archetypes[components] = Archetype(components, self.pool)
            for match in self.matches.values():
                match.consider(archetype)
        return archetype

    def partition(self, components: frozenset[ComponentType], shared: dict[ComponentType, Any]) -> Partition:
        archetype = self.archetype(components)
        values = tuple([shared.get(kind, kind.layout.default) for kind in archetype._shared])
        partition = archetype._partitions.get(values)
        if partition is None:
            number = self._free_partitions.pop() if self._free_partitions else len(self.partitions)
            partition = Partition(number, archetype, dict(zip(archetype._shared, values, strict=True)))
            self.partitions[number : number + 1] = [partition]
            archetype._partitions[values] = partition
            self._offsets.clear()
        return partition

    def partition_at(self, slot: int) -> Partition:
        return self.partitions[self.pool.owner_at[slot >> ROW_BITS]]

    def offsets(self, component: ComponentType) -> NDArray[np.int32]:
        """For each partition, where the type's array starts in a chunk: 0 if it has no array, -1 if it is absent."""
        offsets = self._offsets.get(component)
        if offsets is None:
            listed = [partition.archetype._offsets.get(component, -1) for partition in self.partitions]
            offsets = self._offsets[component] = np.array(listed or [-1], np.int32)
        return offsets

    def locate(self, entity: Entity, component: ComponentType) -> tuple[int, int]:
        """The entity's slot, and the address of its component."""
        slot = self.entities.slot(entity)
        archetype = self.partitions[self.pool.owner_at[slot >> ROW_BITS]].archetype
        offset = archetype._offsets.get(component)
        if offset is None:
            raise EngineError(
                f"{entity} has no {component.name}; it has {archetype.name}. Add it first, or check with has(...)."
            )
        return slot, (slot >> ROW_BITS) * STRIDE + offset + (slot & ROW_MASK) * component.size

    def lease(self) -> memoryview:
        """The pool's memory for references and buffers. The next structural change takes it back."""
        if self._lease is None:
            self._lease = self.pool.bytes.data
        return self._lease

    def wait(self, tables: TypeTables, writes: bool) -> None:
        """Completes the jobs of earlier systems that conflict with the main thread's use of a type."""
        if Running.job:
            raise Running.refuse("reach into the world", "Give it the component as a parameter, or a ComponentLookup.")
        if tables.guard.jobs:
            self.complete(tables.fence(writes), tables.component.name)
            tables.guard.check(writes)

    def track(self, job: JobHandle) -> None:
        """Makes sync points and the end of the frame wait for a job."""
        self.jobs[job] = True
        job._listed_in.append(self.jobs)

    def complete(self, handles: Iterable[JobHandle], reason: str) -> None:
        if self.trace is None:
            for handle in [*handles]:
                handle.complete()
        elif not (handle := JobHandle.combine(*handles)).is_completed:
            with self.trace._span("sync", reason):
                handle.complete()

    def begin_change(self, action: str) -> None:
        """The sync point before a structural change."""
        if Running.job:
            raise Running.refuse(action, "Record the change in a command buffer, which plays it back later.")
        if self.iterating:
            raise SafetyError(
                f"Cannot {action} while a query is being iterated: that is a structural change, and it would move "
                "the entities that the loop is walking over. Record it in a command buffer and play that back after "
                "the loop, or loop over query.entities, which is a copy."
            )
        if self.jobs:
            self.counters.sync_points += 1
            self.complete(self.jobs, "structural change")
        if self.stamps:
            self.apply_stamps()
        if self._lease is not None:
            self._lease.release()
            self._lease = None
        self.counters.structural_changes += 1

    def apply_stamps(self) -> None:
        for stamp, version in self.stamps.items():
            for tables in stamp.tables:
                tables.versions[stamp.chunks] = np.maximum(tables.versions[stamp.chunks], version)
        self.stamps.clear()

    def add_chunks(self, partition: Partition, number: int) -> list[int]:
        chunks = self.pool.take(number)
        where = chunks[0] if number == 1 else np.array(chunks, np.intp)
        self.pool.owners[where] = partition.number
        for tables in partition.archetype._tables:
            tables.versions[where] = 0
        partition.chunks.update(dict.fromkeys(chunks))
        return chunks

    def free_chunks(self, partition: Partition, chunks: list[int]) -> None:
        self.detach(partition, chunks, frozenset())
        self.pool.free += chunks

    def detach(self, partition: Partition, chunks: list[int], kept: frozenset[ComponentType]) -> None:
        archetype = partition.archetype
        for chunk in chunks:
            del partition.chunks[chunk]
            partition.open.pop(chunk, None)
        for tables in archetype._chunk_wide:
            if tables.component not in kept:
                for chunk in chunks:
                    tables.chunk_values.pop(chunk, None)
        if partition.shared and not partition.chunks:
            del archetype._partitions[tuple(partition.shared.values())]
            self._free_partitions.append(partition.number)
        invalidate(archetype._watchers)
