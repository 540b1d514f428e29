"""Instantiating an entity, and following linked entity groups."""

import struct
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from minidots._errors import EngineError
from minidots._memory.heap import Contents
from minidots._memory.pool import ROW_BITS, ROW_MASK
from minidots._storage import batch, single
from minidots._storage.archetype import Partition
from minidots._storage.store import Store
from minidots._types.components import CleanupEntity, LinkedEntityGroup, Prefab, component_type
from minidots._types.entity import Entity, entity_at

LINKED = component_type(LinkedEntityGroup)
_PREFAB, _CLEANUP_ENTITY = component_type(Prefab), component_type(CleanupEntity)
_ID = struct.Struct("<ii")


def linked_group(store: Store, entity: Entity) -> list[Entity]:
    """The entity, then the living members of its group. Members' own groups are not followed."""
    members = {entity: None}
    if LINKED in store.partition_at(store.entities.slot(entity)).archetype._set:
        memory, start, length = store.heap.elements(store.pool.memory, store.locate(entity, LINKED)[1])
        listed = (entity_at(*pair) for pair in _ID.iter_unpack(memory[start : start + length * _ID.size]))
        members.update((member, None) for member in listed if store.entities.find(member) >= 0)
    return list(members)


def with_linked(store: Store, indices: NDArray[np.intp]) -> NDArray[np.intp]:
    owners = store.pool.owners.take(store.entities.slots[indices] >> ROW_BITS)
    versions = store.entities.version_at
    members = [
        member.index
        for index in indices[store.offsets(LINKED).take(owners) >= 0].tolist()
        for member in linked_group(store, entity_at(index, versions[index]))[1:]
    ]
    return np.concatenate([indices, np.array(members, np.intp)])


def spawn(store: Store, partition: Partition, contents: Contents, count: int | None) -> Sequence[Entity]:
    if count is None:
        return [single.create(store, partition, contents)]
    return batch.create(store, partition, contents, _checked(count))


def _checked(count: object) -> int:
    if not isinstance(count, int | np.integer) or count < 0:
        raise ValueError(f"count must be a whole number, 0 or more, but is {count!r}.")
    return int(count)


def instantiate(store: Store, original: Entity, count: int | None) -> Sequence[Entity]:
    members = linked_group(store, original)
    store.entities.check_room(len(members) * (1 if count is None else _checked(count)))
    copies = [_clone(store, member, count) for member in members]
    if LINKED in store.partition_at(store.entities.slot(original)).archetype._set:
        for instance in zip(*copies, strict=True):
            remapped = dict(zip(members, instance, strict=True))
            for entity in instance:
                remap_references(store, entity, remapped)
    return copies[0]


def _clone(store: Store, original: Entity, count: int | None) -> Sequence[Entity]:
    slot = store.entities.slot(original)
    source = store.partition_at(slot)
    if _CLEANUP_ENTITY in source.archetype._set:
        raise EngineError(f"{original} has been destroyed and only awaits cleanup, so it cannot be instantiated.")
    target = store.partition(source.archetype._set - source.archetype._cleanup - {_PREFAB}, source.shared)
    contents = {}
    for component in target.archetype._components:
        if component.size:
            address = store.locate(original, component)[1]
            contents[component] = bytes(store.pool.memory[address : address + component.size])
    copies = spawn(store, target, contents, count)
    for component in target.archetype._owning:
        for entity in copies:
            store.heap.unshare(store.pool.memory, store.locate(entity, component)[1], component)
    for tables in target.archetype._enableable:
        if not tables.bits[slot >> ROW_BITS, slot & ROW_MASK]:
            indices = getattr(copies, "indices", None)
            tables.bits.reshape(-1)[store.entities.slots[copies[0].index if indices is None else indices]] = False
    return copies


def remap_references(store: Store, entity: Entity, remapped: dict[Entity, Entity]) -> None:
    """Rewrites each `Entity` inside the entity's components and buffers that is a key of `remapped`."""
    for component in store.partition_at(store.entities.slot(entity)).archetype._components:
        if not (component.entity_offsets and component.size):
            continue
        memory, start, length = store.pool.memory, store.locate(entity, component)[1], 1
        if component.kind == "buffer":
            memory, start, length = store.heap.elements(memory, start)
        for element in range(length):
            for offset in component.entity_offsets:
                address = start + element * component.layout.size + offset
                if new := remapped.get(entity_at(*_ID.unpack_from(memory, address))):
                    _ID.pack_into(memory, address, new.index, new.version)
