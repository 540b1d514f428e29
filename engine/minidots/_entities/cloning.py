"""Instantiating an entity, and following linked entity groups."""

import struct
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from minidots._errors import EngineError, message
from minidots._memory.heap import Contents
from minidots._memory.pool import ROW_BITS, ROW_MASK
from minidots._storage import batch, single
from minidots._storage.archetype import ArchetypeData, Partition
from minidots._storage.store import Store
from minidots._types.components import CleanupEntity, ComponentType, LinkedEntityGroup, Prefab, component_type
from minidots._types.entity import Entity, entity_at

LINKED = component_type(LinkedEntityGroup)
_PREFAB, _CLEANUP_ENTITY = component_type(Prefab), component_type(CleanupEntity)
SMALL_GROUP = 64  # Up to this many members of one linked entity group are moved one by one, and more as a batch.
_ID = struct.Struct("<ii")


def _listed(store: Store, entity: Entity) -> list[Entity] | None:
    """The elements of the entity's `LinkedEntityGroup`, or None if it has no such buffer."""
    if LINKED not in store.partition_at(store.entities.slot(entity)).archetype.types:
        return None
    memory, start, length = store.heap.elements(store.pool.memory, store.locate(entity, LINKED)[1])
    return [entity_at(*pair) for pair in _ID.iter_unpack(memory[start : start + length * _ID.size])]


def linked_group(store: Store, entity: Entity) -> list[Entity]:
    """The entity, then the living members of its group. Members' own groups are not followed."""
    living = (member for member in _listed(store, entity) or () if store.entities.find(member) >= 0)
    return list(dict.fromkeys([entity, *living]))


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
        raise ValueError(message("bad_count", count=count))
    return int(count)


def types_of_copy(store: Store, original: Entity) -> frozenset[ComponentType]:
    return types_of_copies(store.partition_at(store.entities.slot(original)).archetype)


def types_of_copies(archetype: ArchetypeData) -> frozenset[ComponentType]:
    return archetype.types - archetype.cleanup - {_PREFAB}


def instantiate(store: Store, original: Entity, count: int | None) -> Sequence[Entity]:
    """Copies the entity and its linked group. As in Unity, an entity without a group counts as a group of one.

    In each copy, a reference to a member of the group is replaced by one to that member's copy.
    """
    _check_group(store, original)
    members = linked_group(store, original)
    store.entities.check_room(len(members) * (1 if count is None else _checked(count)))
    copies = [_clone(store, member, count) for member in members]
    if any(entity in members for member in members for entity, _ in _references(store, member)):
        for instance in zip(*copies, strict=True):
            remapped = dict(zip(members, instance, strict=True))
            for entity in instance:
                remap_references(store, entity, remapped)
    return copies[0]


def _check_group(store: Store, owner: Entity) -> None:
    listed = _listed(store, owner)
    if listed is not None and listed[:1] != [owner]:
        store.refuse_if_strict(EngineError(message("linked_group_owner", entity=owner)))
    for member in listed or ():
        if store.entities.find(member) < 0:
            store.refuse_if_strict(EngineError(message("linked_group_member", entity=owner, member=member)))


def _clone(store: Store, original: Entity, count: int | None) -> Sequence[Entity]:
    slot = store.entities.slot(original)
    source = store.partition_at(slot)
    if _CLEANUP_ENTITY in source.archetype.types:
        raise EngineError(message("instantiate_destroyed", entity=original))
    target = store.partition(types_of_copy(store, original), source.shared)
    contents = {}
    for component in target.archetype.components:
        if component.size:
            address = store.locate(original, component)[1]
            contents[component] = bytes(store.pool.memory[address : address + component.size])
    copies = spawn(store, target, contents, count)
    for component in target.archetype.owning:
        for entity in copies:
            store.heap.unshare(store.pool.memory, store.locate(entity, component)[1], component)
    for tables in target.archetype.enableable:
        if not tables.bits[slot >> ROW_BITS, slot & ROW_MASK]:
            indices = getattr(copies, "indices", None)
            tables.bits.reshape(-1)[store.entities.slots[copies[0].index if indices is None else indices]] = False
    return copies


def remap_references(store: Store, entity: Entity, remapped: dict[Entity, Entity]) -> None:
    """Rewrites each `Entity` inside the entity's components and buffers that is a key of `remapped`."""
    for old, replace in _references(store, entity):
        if new := remapped.get(old):
            replace(new)


def _references(store: Store, entity: Entity) -> Iterator[tuple[Entity, Callable[[Entity], None]]]:
    """Each `Entity` inside the entity's components and buffers, with a function that stores another in its place."""
    for component in store.partition_at(store.entities.slot(entity)).archetype.components:
        if component.kind == "managed":
            value = store.heap.get_object(store.pool.memory, store.locate(entity, component)[1])
            for name, field in getattr(value, "__dict__", {}).items():
                if type(field) is Entity:
                    yield field, partial(setattr, value, name)
        elif component.entity_offsets and component.size:
            memory, start, length = store.pool.memory, store.locate(entity, component)[1], 1
            if component.kind == "buffer":
                memory, start, length = store.heap.elements(memory, start)
            for element in range(length):
                for offset in component.entity_offsets:
                    address = start + element * component.layout.size + offset
                    yield entity_at(*_ID.unpack_from(memory, address)), partial(_store_entity, memory, address)


def _store_entity(memory: memoryview, address: int, entity: Entity) -> None:
    _ID.pack_into(memory, address, entity.index, entity.version)
