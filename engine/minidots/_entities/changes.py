"""Structural changes to one entity, a batch or a query: find where each partition goes, and send it there."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minidots._errors import EngineError, message
from minidots._memory.heap import Contents
from minidots._memory.pool import ROW_BITS
from minidots._queries.query import EntityQuery, data_of
from minidots._storage import batch, single
from minidots._storage.archetype import Partition
from minidots._storage.rows import Rows
from minidots._storage.selection import Selection
from minidots._storage.store import Store
from minidots._types.components import CleanupEntity, ComponentType, component_type
from minidots._types.entity import Entity, as_batch

Target = Entity | EntityQuery | Iterable[Entity]
Resolved = Entity | Selection | NDArray[np.intp]
Destination = Callable[[Partition], Partition | None]
"""Says where the entities of a partition go. None means that they are destroyed."""

_CLEANUP_ENTITY = frozenset([component_type(CleanupEntity)])
_FEW = 8  # Moving this many entities one by one is quicker than setting up NumPy calls for them.


def adding(store: Store, added: frozenset[ComponentType], shared: dict[ComponentType, Any]) -> Destination:
    return lambda source: store.partition(source.archetype.types | added, source.shared | shared)


def removing(store: Store, removed: frozenset[ComponentType]) -> Destination:
    def destination(source: Partition) -> Partition | None:
        archetype = source.archetype
        if archetype.types >= _CLEANUP_ENTITY and archetype.cleanup <= removed:
            return None
        return store.partition(archetype.types - removed, source.shared)

    return destination


def destroying(store: Store) -> Destination:
    def destination(source: Partition) -> Partition | None:
        cleanup = source.archetype.cleanup
        return store.partition(cleanup | _CLEANUP_ENTITY, source.shared) if cleanup else None

    return destination


def resolve(store: Store, target: Target) -> Resolved:
    """Checks a target before anything changes. A batch becomes its entities' indices."""
    if isinstance(target, Entity):
        store.entities.slot(target)
        return target
    if isinstance(target, EntityQuery):
        if data_of(target).store is not store:
            raise EngineError(message("query_of_another_world"))
        return data_of(target).current()
    return store.entities.indices(as_batch(target))


def indices_of(resolved: Resolved) -> NDArray[np.intp]:
    if isinstance(resolved, Entity):
        return np.array([resolved.index], np.intp)
    return resolved.entities().indices.astype(np.intp) if isinstance(resolved, Selection) else resolved


def migrate(store: Store, resolved: Resolved, destination: Destination, contents: Contents) -> int:
    """Sends each entity to the partition that `destination` names for its own, and returns how many there were."""
    if isinstance(resolved, Entity):
        source = store.partition_at(store.entities.slot_at[resolved.index])
        target = destination(source)
        if target is not source:
            single.move(store, resolved.index, source, target, contents)
        return 1

    groups: list[tuple[Partition, Selection | NDArray[np.intp]]]
    if isinstance(resolved, Selection):
        groups = [(store.partitions[resolved.owners[run.start]], resolved.part(run)) for run in resolved.runs]
    else:
        groups = [*batch.by_partition(store, store.entities.distinct(resolved))]
    # If some archetype would be too large, this finds out before any entity has moved.
    targets = [destination(source) for source, _ in groups]
    plans = [_split(source, target, members) for (source, members), target in zip(groups, targets, strict=True)]
    for (source, _), (whole_chunks, indices) in zip(groups, plans, strict=True):
        target = destination(source)  # Again, because an earlier group may have emptied and retired it.
        if target is source:
            continue
        if target and len(whole_chunks):
            batch.move_chunks(store, whole_chunks, source, target, contents)
        if len(indices) > _FEW:
            batch.move(store, indices, source, target, contents)
        else:
            for index in indices.tolist():
                single.move(store, index, source, target, contents)
    return resolved.total if isinstance(resolved, Selection) else len(resolved)


def _split(
    source: Partition, target: Partition | None, members: Selection | NDArray[np.intp]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The chunks that can go whole, and the entities that have to go one by one."""
    nothing = np.zeros(0, np.intp)
    if not isinstance(members, Selection):
        return nothing, members
    if target is None or target.archetype.capacity != source.archetype.capacity:
        return nothing, indices_of(members)
    # Where copying is needed anyway, the entities of a chunk that is not full are packed into the target's.
    relabels = source.archetype.move_to(target.archetype).same_layout
    whole = members.matches == (members.counts if relabels else source.archetype.capacity)
    return members.chunks[whole], indices_of(members.where(~whole))


def having(store: Store, resolved: Resolved, component: ComponentType) -> NDArray[np.intp]:
    """Those of the entities that have the type."""
    offsets = store.offsets(component)
    if isinstance(resolved, Selection):
        return indices_of(resolved.part(offsets[resolved.owners] >= 0))
    indices = indices_of(resolved)
    kept: NDArray[np.intp] = indices[
        offsets.take(store.pool.owners.take(store.entities.slots[indices] >> ROW_BITS)) >= 0
    ]
    return kept


def columns_of(store: Store, resolved: Resolved, component: ComponentType) -> list[tuple[Rows, int, Any]]:
    """The entities' rows, split by where the type's array starts in their chunks. All must have the type.

    Each part comes with that offset, and with its entities' places in the whole.
    """
    slots = resolved.slots() if isinstance(resolved, Selection) else store.entities.slots[indices_of(resolved)]
    rows, by_partition = Rows(store.pool, slots), store.offsets(component)
    distinct = set(by_partition[np.flatnonzero(np.bincount(store.pool.owners[rows.touched]))].tolist())
    if len(distinct) == 1 and -1 not in distinct:
        return [(rows, distinct.pop(), slice(None))]
    offsets = by_partition.take(store.pool.owners.take(rows.chunks))
    if -1 in distinct:
        index = int(indices_of(resolved)[offsets.argmin()])
        store.locate(Entity(index, store.entities.version_at[index]), component)
    return [(Rows(store.pool, slots[offsets == offset]), offset, offsets == offset) for offset in distinct]
