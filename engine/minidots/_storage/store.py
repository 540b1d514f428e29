"""All the state of a world's entities, and the bookkeeping that every structural change shares."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Protocol
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from minidots._errors import EngineError, SafetyError, message, message_of
from minidots._memory.heap import Heap
from minidots._memory.pool import ROW_BITS, ROW_MASK, STRIDE, ChunkPool, TypeTables, invalidate
from minidots._safety.handle import Node, Running, join
from minidots._safety.trace import Recorder
from minidots._storage.archetype import ArchetypeData, Partition
from minidots._storage.entities import EntityTable
from minidots._storage.journal import Journal
from minidots._storage.lease import Lease, Lender
from minidots._types.components import ComponentType
from minidots._types.entity import Entity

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


class Matcher(Protocol):
    """What the store needs of a query's `Match`."""

    def accepts(self, types: frozenset[ComponentType]) -> bool: ...

    def consider(self, archetype: ArchetypeData) -> None: ...


class Stamp:
    """A note that some types of some chunks were open to writing.

    Raising the change version of every chunk would cost more than a small job does. So a job only leaves its stamp in
    `Store.stamps`, and the versions are raised when a change filter or a structural change needs them.
    """

    __slots__ = ("chunks", "tables")

    def __init__(self, store: "Store", chunks: NDArray[np.intp], tables: list[TypeTables]) -> None:
        self.chunks, self.tables = chunks, tables
        if len(store.stamps) > _MAX_STAMPS:
            store.apply_stamps()


class Store:
    """`log` is the world's Console. A `strict` store raises where Unity would, and any other only logs."""

    def __init__(self, log: Callable[[str], None], strict: bool) -> None:
        self.pool, self.entities, self.heap, self.counters = ChunkPool(), EntityTable(), Heap(), Counters()
        self.archetypes: dict[frozenset[ComponentType], ArchetypeData] = {}
        self.partitions: list[Partition] = []
        self.matches: WeakValueDictionary[object, Any] = WeakValueDictionary()  # A `Match` for each `Requirements`.
        self.version = 1  # Unity's GlobalSystemVersion.
        self.stamps: dict[Stamp, int] = {}  # Each with the version that it stands for.
        self.jobs: dict[Node, bool] = {}  # Scheduled and not yet run, in the order of scheduling.
        self.iterating: list[Matcher] = []  # The queries that `for` loops are walking over now.
        self.trace: Recorder | None = None
        self.journal: Journal | None = None
        self.log, self.strict = log, strict
        self._tolerated: set[str] = set()
        self._free_partitions: list[int] = []
        self._offsets: dict[ComponentType, NDArray[np.int32]] = {}
        self._lender = Lender(self.pool, self.refuse_if_strict)

    def refuse_if_strict(self, error: Exception) -> None:
        """For what Unity refuses but this engine can carry out. Unless the world is strict, it is logged once."""
        if self.strict:
            raise error from None
        reason = message_of(error)
        if reason not in self._tolerated:
            self._tolerated.add(reason)
            self.log(message("unity_refuses", reason=reason))

    def archetype(self, components: frozenset[ComponentType]) -> ArchetypeData:
        archetype = self.archetypes.get(components)
        if archetype is None:
            archetype = self.archetypes[components] = ArchetypeData(components, self.pool)
            for match in self.matches.values():
                match.consider(archetype)
        return archetype

    def partition(self, components: frozenset[ComponentType], shared: dict[ComponentType, Any]) -> Partition:
        archetype = self.archetype(components)
        values = tuple([shared.get(kind, kind.layout.default) for kind in archetype.shared])
        partition = archetype.partitions.get(values)
        if partition is None:
            number = self._free_partitions.pop() if self._free_partitions else len(self.partitions)
            partition = Partition(number, archetype, dict(zip(archetype.shared, values, strict=True)))
            self.partitions[number : number + 1] = [partition]
            archetype.partitions[values] = partition
            self._offsets.clear()
        return partition

    def partition_at(self, slot: int) -> Partition:
        return self.partitions[self.pool.owner_at[slot >> ROW_BITS]]

    def offsets(self, component: ComponentType) -> NDArray[np.int32]:
        """For each partition, where the type's array starts in a chunk: 0 if it has no array, -1 if it is absent."""
        offsets = self._offsets.get(component)
        if offsets is None:
            listed = [partition.archetype.offsets.get(component, -1) for partition in self.partitions]
            offsets = self._offsets[component] = np.array(listed or [-1], np.int32)
        return offsets

    def locate(self, entity: Entity, component: ComponentType) -> tuple[int, int]:
        """The entity's slot, and the address of its component."""
        slot = self.entities.slot(entity)
        archetype = self.partitions[self.pool.owner_at[slot >> ROW_BITS]].archetype
        offset = archetype.offsets.get(component)
        if offset is None:
            raise EngineError(
                message("missing_component", entity=entity, component=component.name, archetype=archetype.name)
            )
        return slot, (slot >> ROW_BITS) * STRIDE + offset + (slot & ROW_MASK) * component.size

    def lease(self) -> Lease:
        """The pool's memory, for references and buffers. The next structural change takes it back."""
        return self._lender.lease()

    def wait(self, tables: TypeTables, writes: bool) -> None:
        """Completes the jobs of earlier systems that conflict with the main thread's use of a type."""
        if Running.job:
            raise Running.refuse("reach into the world", message("remedy_pass_component"))
        if tables.guard.jobs:
            self.complete(tables.fence(writes), tables.component.name)
            tables.guard.check(writes)

    def track(self, job: Node) -> None:
        """Makes sync points and the end of the frame wait for a job that was scheduled without a world."""
        if job not in self.jobs:
            self.jobs[job] = True
            job.listed_in += (self.jobs,)

    def complete(self, nodes: Iterable[Node], reason: str) -> None:
        """Runs the jobs that these nodes stand for. `reason` names the sync point in a trace."""
        if self.trace is None:
            for node in [*nodes]:
                node.complete()
        elif not (node := join([*nodes])).is_completed:
            with self.trace.span("sync", reason):
                node.complete()

    def note(self, action: str, entities: int) -> None:
        """Adds a structural change to the trace, if one is being kept."""
        if self.trace:
            self.trace.structural(action, entities)

    def begin_change(self, action: str) -> None:
        """The sync point before a change that may move entities, and so invalidates references and buffers."""
        if self.iterating and not Running.job:
            raise SafetyError(message("change_while_iterating", action=action))
        self._sync(action)
        self._lender.moves += 1
        self.counters.structural_changes += 1

    def begin_creation(self, action: str, types: frozenset[ComponentType] = frozenset()) -> None:
        """The sync point before new entities with these types are made.

        No other entity moves, so references and buffers stay valid, and so does a loop whose query does not match them.
        """
        if self.iterating and not Running.job and any(match.accepts(types) for match in self.iterating):
            raise SafetyError(message("creation_while_iterating", action=action))
        self._sync(action)
        self._lender.creations += 1
        self.counters.structural_changes += 1

    def begin_playback(self) -> None:
        """The sync point before a command buffer that is not empty plays back, even one that only sets values."""
        self._sync("play back a command buffer")
        self._lender.playbacks += 1

    def _sync(self, action: str) -> None:
        if Running.job:
            raise Running.refuse(action, message("remedy_record"))
        if self.jobs:
            self.counters.sync_points += 1
            self.complete(self.jobs, "structural change")
        if self.stamps:
            self.apply_stamps()
        self._lender.take_back()

    def apply_stamps(self) -> None:
        """Brings the change version of every chunk up to date."""
        for stamp, version in self.stamps.items():
            for tables in stamp.tables:
                tables.versions[stamp.chunks] = np.maximum(tables.versions[stamp.chunks], version)
        self.stamps.clear()

    def add_chunks(self, partition: Partition, number: int) -> list[int]:
        chunks = self.pool.take(number)
        where = chunks[0] if number == 1 else np.array(chunks, np.intp)
        self.pool.owners[where] = partition.number
        for tables in partition.archetype.tables:
            tables.versions[where] = 0
        partition.chunks.update(dict.fromkeys(chunks))
        return chunks

    def free_chunks(self, partition: Partition, chunks: list[int]) -> None:
        self.detach(partition, chunks, frozenset())
        self.pool.free += chunks

    def detach(self, partition: Partition, chunks: list[int], kept: frozenset[ComponentType]) -> None:
        """Takes chunks out of their partition. They lose their chunk components, except those of the `kept` types."""
        archetype = partition.archetype
        for chunk in chunks:
            del partition.chunks[chunk]
            partition.open.pop(chunk, None)
        for tables in archetype.chunk_wide:
            if tables.component not in kept:
                for chunk in chunks:
                    tables.chunk_values.pop(chunk, None)
        if partition.shared and not partition.chunks:
            del archetype.partitions[tuple(partition.shared.values())]
            self._free_partitions.append(partition.number)
        invalidate(archetype.watchers)
