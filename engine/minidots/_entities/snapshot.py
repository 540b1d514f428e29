"""Copies entities out of a world as plain bytes, and into another. Baking and scene files both use this."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minidots._entities.entity_manager import EntityManager, parse_components
from minidots._errors import EngineError, message
from minidots._memory.heap import BUFFER_HEADER, initial_bytes
from minidots._memory.pool import invalidate
from minidots._queries.context import store_of
from minidots._storage import batch
from minidots._storage.rows import Rows
from minidots._types.components import ComponentType
from minidots._types.entity import Entity, EntityArray, entity_at

Bytes = NDArray[np.uint8]


@dataclass
class Group:
    """Entities with one archetype and the same shared values."""

    types: list[ComponentType]
    entities: EntityArray  # Their IDs in the world that they were copied from.
    values: dict[ComponentType, Bytes] = field(default_factory=dict)  # One row for each value or buffer element.
    lengths: dict[ComponentType, NDArray[np.int32]] = field(default_factory=dict)
    bits: dict[ComponentType, NDArray[np.bool_]] = field(default_factory=dict)


def capture(world: EntityManager, entities: EntityArray) -> list[Group]:
    store, groups = store_of(world), []
    store.complete(store.jobs, "copying entities")
    for partition, indices in batch.by_partition(store, store.entities.indices(entities)):
        archetype, rows = partition.archetype, Rows(store.pool, store.entities.slots[indices])
        group = Group(archetype.components, EntityArray(np.stack([indices, store.entities.versions[indices]], 1)))
        for component, offset in archetype.offsets.items():
            size = component.layout.size
            if component.kind in ("managed", "chunk"):
                raise EngineError(message("cannot_be_baked", component=component.name, kind=component.kind))
            raw = bytearray(size * (component.kind == "shared"))
            if component.kind == "shared":
                component.layout.write(raw, 0, partition.shared[component])
            elif component.kind == "data":
                raw += rows.read(offset, size).tobytes()
            elif component.kind == "buffer":
                spans = [store.heap.elements(store.pool.memory, store.locate(e, component)[1]) for e in group.entities]
                raw += b"".join(memory[start : start + length * size] for memory, start, length in spans)
                group.lengths[component] = np.array([length for _, _, length in spans], np.int32)
            if size:
                group.values[component] = np.frombuffer(raw, np.uint8).reshape(-1, size)
            if component.enableable:
                group.bits[component] = store.pool.tables[component].bits.reshape(-1)[rows.slots]
        groups.append(group)
    return groups


def restore(
    world: EntityManager, groups: list[Group], outside: Callable[[Entity], Entity], *extra: object
) -> dict[Entity, Entity]:
    """Creates the entities, each with the `extra` components too, and returns a map from old IDs to new.

    A reference to an entity that is not among them becomes whatever `outside` makes of it.
    """
    store, added = store_of(world), parse_components(extra)
    store.begin_change("load entities")
    # These checks come first, so that a refusal leaves no entity half made.
    store.entities.check_room(sum(len(group.entities) for group in groups))
    for group in groups:
        store.archetype(frozenset([*group.types, *added]))

    made = []
    renamed: dict[Entity, Entity] = {}
    for group in groups:
        shared = {
            kind: kind.layout.read(raw.tobytes(), 0) for kind, raw in group.values.items() if kind.kind == "shared"
        }
        partition = store.partition(frozenset([*group.types, *added]), shared | added)
        contents = {kind: initial_bytes(kind, added.get(kind)) for kind in partition.archetype.components if kind.size}
        entities = batch.create(store, partition, contents, len(group.entities))
        made.append((partition.archetype, entities))
        renamed.update(zip(group.entities, entities, strict=True))

    for group, (archetype, entities) in zip(groups, made, strict=True):
        rows = Rows(store.pool, store.entities.slots[entities.indices])
        for component, raw in group.values.items():
            values = _renaming(component, raw, lambda entity: renamed.get(entity) or outside(entity))
            if component.kind == "data":
                rows.write(archetype.offsets[component], component.size, values)
            elif component.kind == "buffer":
                _fill_buffers(world, entities, component, group.lengths[component], values)
        for component, bits in group.bits.items():
            store.pool.tables[component].bits.reshape(-1)[rows.slots] = bits
            invalidate(store.pool.tables[component].watchers)
    store.note("load", len(renamed))
    return renamed


def _renaming(component: ComponentType, raw: Bytes, rename: Callable[[Entity], Entity]) -> Bytes:
    values = raw.copy()
    for offset in component.entity_offsets:
        pairs = np.ascontiguousarray(raw[:, offset : offset + 8]).view(np.int32).tolist()
        renamed: Any = [rename(entity_at(*pair)) for pair in pairs]
        values[:, offset : offset + 8] = np.array(renamed, np.int32).reshape(-1, 2).view(np.uint8)
    return values


def _fill_buffers(
    world: EntityManager, entities: EntityArray, component: ComponentType, lengths: NDArray[np.int32], values: Bytes
) -> None:
    store, taken = store_of(world), 0
    for entity, length in zip(entities, lengths.tolist(), strict=True):
        address = store.locate(entity, component)[1]
        store.heap.resize(store.pool.memory, address, component, length)
        block, _, capacity = BUFFER_HEADER.unpack_from(store.pool.memory, address)
        BUFFER_HEADER.pack_into(store.pool.memory, address, block, length, capacity)
        memory, start, _ = store.heap.elements(store.pool.memory, address)
        memory[start : start + length * component.layout.size] = values[taken : taken + length].tobytes()
        taken += length
