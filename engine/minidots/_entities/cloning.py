"""Instantiating an entity, and following linked entity groups."""

import struct
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minidots._errors import EngineError, message
from minidots._memory.heap import Contents
from minidots._memory.pool import ROW_BITS, ROW_MASK, STRIDE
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
    slots = store.entities.slots[indices]
    offsets = store.offsets(LINKED).take(store.pool.owners.take(slots >> ROW_BITS))
    linked, members = offsets >= 0, []
    addresses = _addresses(slots[linked], offsets[linked], LINKED)
    for index, address in zip(indices[linked].tolist(), addresses, strict=True):
        memory, start, length = store.heap.elements(store.pool.memory, address)
        # The copies of a prefab without children, which is the usual kind, list only themselves.
        if length != 1 or _ID.unpack_from(memory, start)[0] != index:
            group = linked_group(store, entity_at(index, store.entities.version_at[index]))
            members += [member.index for member in group[1:]]
    return np.concatenate([indices, np.array(members, np.intp)])


def _addresses(slots: NDArray[Any], offsets: NDArray[Any] | int, component: ComponentType) -> list[int]:
    slots = slots.astype(np.int64)
    found: list[int] = ((slots >> ROW_BITS) * STRIDE + offsets + (slots & ROW_MASK) * component.size).tolist()
    return found


def _addresses_in(store: Store, copies: Sequence[Entity], component: ComponentType) -> list[int]:
    """Where each of the copies of one entity has the component."""
    indices = getattr(copies, "indices", None)
    if indices is None or not len(indices):
        return [store.locate(entity, component)[1] for entity in copies]
    slots = store.entities.slots[indices]
    return _addresses(slots, store.partition_at(int(slots[0])).archetype.offsets[component], component)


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
    copies_of = dict(zip(members, copies, strict=True))
    for member, own in copies_of.items():
        for component in _referring(store, own[0]) if len(own) else ():
            _link_copies(store, member, component, copies_of)
    return copies[0]


def _link_copies(
    store: Store, original: Entity, component: ComponentType, copies_of: dict[Entity, Sequence[Entity]]
) -> None:
    """Points one component of each copy at the other copies. All have their references where the original has."""
    for old, place in _references(store, store.locate(original, component)[1], component):
        if old in copies_of:
            for address, new in zip(_addresses_in(store, copies_of[original], component), copies_of[old], strict=True):
                _replace(store, address, component, place, new)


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
        for address in _addresses_in(store, copies, component):
            store.heap.unshare(store.pool.memory, address, component)
    for tables in target.archetype.enableable:
        if not tables.bits[slot >> ROW_BITS, slot & ROW_MASK]:
            indices = getattr(copies, "indices", None)
            tables.bits.reshape(-1)[store.entities.slots[copies[0].index if indices is None else indices]] = False
    return copies


def remap_references(store: Store, entity: Entity, remapped: dict[Entity, Entity]) -> None:
    """Rewrites each `Entity` inside the entity's components and buffers that is a key of `remapped`."""
    for component in _referring(store, entity):
        address = store.locate(entity, component)[1]
        for old, place in _references(store, address, component):
            if new := remapped.get(old):
                _replace(store, address, component, place, new)


def _referring(store: Store, entity: Entity) -> list[ComponentType]:
    """Those of the entity's components that can hold an `Entity`."""
    components = store.partition_at(store.entities.slot(entity)).archetype.components
    return [each for each in components if each.kind == "managed" or (each.entity_offsets and each.size)]


def _references(store: Store, address: int, component: ComponentType) -> list[tuple[Entity, str | int]]:
    """Each `Entity` inside one component, with its place: a managed one's field, or else an offset in bytes."""
    if component.kind == "managed":
        fields = getattr(store.heap.get_object(store.pool.memory, address), "__dict__", {})
        return [(field, name) for name, field in fields.items() if type(field) is Entity]
    memory, start, length = _elements(store, address, component)
    places = [element * component.layout.size + each for element in range(length) for each in component.entity_offsets]
    return [(entity_at(*_ID.unpack_from(memory, start + place)), place) for place in places]


def _replace(store: Store, address: int, component: ComponentType, place: str | int, new: Entity) -> None:
    if isinstance(place, str):
        setattr(store.heap.get_object(store.pool.memory, address), place, new)
    else:
        memory, start, _ = _elements(store, address, component)
        _ID.pack_into(memory, start + place, new.index, new.version)


def _elements(store: Store, address: int, component: ComponentType) -> tuple[memoryview, int, int]:
    memory = store.pool.memory
    return store.heap.elements(memory, address) if component.kind == "buffer" else (memory, address, 1)
