"""The entity table, which turns an `Entity` into a slot.

index       0    1    2
versions  [ 1 |  3 |  2 ]    Destroying an entity raises the version, so an old Entity(2:1) no longer matches.
slots     [ 0 | 129| -1 ]    -1 marks a free index, which the next new entity reuses.
"""

import numpy as np
from numpy.typing import NDArray

from minidots._errors import EngineError, StaleEntityError, message
from minidots._memory.linear import grown
from minidots._types.entity import Entity, EntityArray

MAX_ENTITIES = 4_000_000


class EntityTable:
    def __init__(self) -> None:
        self.versions: NDArray[np.int32] = np.zeros(0, np.int32)
        self.slots: NDArray[np.int32] = np.zeros(0, np.int32)
        self.free: NDArray[np.int32] = np.zeros(0, np.int32)  # A stack: the free indices lie from `count` on.
        self.count = 0
        self._reserve(64)

    def check_room(self, number: int) -> None:
        if self.count + number > MAX_ENTITIES:
            raise EngineError(message("too_many_entities", limit=MAX_ENTITIES, count=self.count, number=number))

    def _reserve(self, number: int) -> None:
        self.check_room(number)
        before = len(self.slots)
        length = min(MAX_ENTITIES, max(self.count + number, before * 3 // 2))
        self.versions, self.slots = grown(self.versions, length, 1), grown(self.slots, length, -1)
        self.free = grown(self.free, length)
        self.free[before:] = np.arange(before, length)
        self.version_at, self.slot_at, self._free_at = self.versions.data, self.slots.data, self.free.data

    def take(self) -> int:
        if self.count == len(self.slots):
            self._reserve(1)
        self.count += 1
        return self._free_at[self.count - 1]

    def take_many(self, number: int) -> NDArray[np.intp]:
        if self.count + number > len(self.slots):
            self._reserve(number)
        self.count += number
        return self.free[self.count - number : self.count].astype(np.intp)

    def release(self, index: int) -> None:
        self.version_at[index] += 1
        self.slot_at[index] = -1
        self.count -= 1
        self._free_at[self.count] = index

    def release_many(self, indices: NDArray[np.intp]) -> None:
        self.versions[indices] += 1
        self.slots[indices] = -1
        self.count -= len(indices)
        self.free[self.count : self.count + len(indices)] = indices

    def find(self, entity: Entity) -> int:
        """The entity's slot, or -1."""
        if type(entity) is not Entity:
            raise TypeError(f"Expected an Entity, but got {entity!r}.")
        index, version = entity  # type: ignore[misc]
        versions = self.version_at
        return self.slot_at[index] if 0 <= index < len(versions) and versions[index] == version else -1  # type: ignore[has-type]

    def slot(self, entity: Entity) -> int:
        slot = self.find(entity)
        if slot < 0:
            raise self.stale(entity)
        return slot

    def alive(self, entities: EntityArray) -> NDArray[np.bool_]:
        indices = entities.indices.astype(np.intp)
        known = indices.view(np.uintp) < len(self.slots)
        if not known.all():
            indices[~known] = 0
        alive: NDArray[np.bool_] = known & (self.versions[indices] == entities.versions) & (self.slots[indices] >= 0)
        return alive

    def indices(self, entities: EntityArray) -> NDArray[np.intp]:
        """Refuses the whole batch if one entity is stale, so that nothing is half done."""
        alive = self.alive(entities)
        if not alive.all():
            raise self.stale(entities[int(alive.argmin())])
        return entities.indices.astype(np.intp)

    def distinct(self, indices: NDArray[np.intp]) -> NDArray[np.intp]:
        """The indices without repeats. A small batch avoids the scratch array, which is as long as the table."""
        if len(indices) * 64 < len(self.slots):
            return np.array(list(dict.fromkeys(indices.tolist())), np.intp)
        places, last = np.arange(len(indices), dtype=np.int32), np.empty(len(self.slots), np.int32)
        last[indices] = places
        kept = last[indices] == places
        return indices if kept.all() else indices[kept]

    def stale(self, entity: Entity) -> StaleEntityError:
        if entity == Entity.NULL:
            return StaleEntityError(message("null_entity"))
        if entity.index < 0:
            return StaleEntityError(message("placeholder_outside_buffer", entity=entity))
        if entity.index < len(self.slots) and 0 < entity.version < self.versions[entity.index]:
            if self.slots[entity.index] < 0:
                return StaleEntityError(message("destroyed_entity", entity=entity))
            current = Entity(entity.index, int(self.versions[entity.index]))
            return StaleEntityError(message("reused_entity", entity=entity, current=current))
        return StaleEntityError(message("unknown_entity", entity=entity))
