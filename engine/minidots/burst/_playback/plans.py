"""Plans: what a command of one form does to an entity of one partition, as steps for `kernel.py`.

Each plan says what one of `EntityManager`'s methods would do. Whatever needs Python objects is refused, and so is
whatever would be an error. The world's method then carries the command out, or raises.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minidots._entities import changes
from minidots._entities.cloning import LINKED, types_of_copies
from minidots._entities.command_stream import CREATING, IN_PLACE, MOVING, Form
from minidots._errors import EngineError
from minidots._memory.heap import initial_bytes
from minidots._memory.linear import address_of, copied
from minidots._memory.pool import invalidate
from minidots._storage.archetype import ArchetypeData, Partition
from minidots._storage.store import Store
from minidots._types.capacity import ENTITY_SIZE, HEADER_SIZE
from minidots._types.components import BUFFER_HEADER_SIZE, CleanupEntity, ComponentType, Disabled, component_type
from minidots._types.layout import Layout

from . import kernel

Step = tuple[int, int, int, int]

_ID = (HEADER_SIZE, ENTITY_SIZE)


class _Refused(Exception):
    """The kernel cannot carry out this command."""


class Plan:
    """`words` is what the kernel reads. `source` is None if the command has no target, or a destroyed one.

    `record_of` gives the address of a partition's record.
    """

    def __init__(self, store: Store, form: Form, source: Partition | None, record_of: Callable[[Partition], int]):
        self._store, self._form, self._source, self._record_of = store, form, source, record_of
        self._guards: list[Step] = []
        self._steps: list[Step] = []
        self._kept: list[NDArray[Any]] = []  # What FILL steps point to.
        self._totals = {"structural_changes": int(form.action not in IN_PLACE)}  # For each use.
        self._types: list[ComponentType] = []  # Those that the command names.
        self._given: dict[ComponentType, int] = {}  # Where the value lies, for each that has one.
        for part, offset in zip(form.parts, form.offsets, strict=True):
            if not isinstance(part, bool):
                self._types.append(component_type(part.type if isinstance(part, Layout) else part))
            if isinstance(part, Layout):
                self._given[self._types[-1]] = offset
        try:
            self._describe()
        except (_Refused, EngineError, ValueError):
            self._guards, self._steps = [(kernel.REFUSE, 0, 0, 0)], []
        # CLAIM may stop for want of a chunk, and LEAVE may end the plan, so a use is counted between them.
        claims = [step[0] for step in self._steps[:1]].count(kernel.CLAIM)
        self._steps.insert(claims, (kernel.COUNT, 0, 0, kernel.USES))
        numbers = [number for step in (*self._guards, *self._steps) for number in step]
        self.words = copied(np.array([0] * (kernel.STEPS // 4) + numbers + [kernel.END], np.uint32))

    def count(self) -> None:
        """Adds what the plan has done to the world's counters, and ends the leases that it has made invalid."""
        store, uses, fills = self._store, int(self.words[kernel.USES // 4]), int(self.words[kernel.FILLS // 4])
        if uses and self._totals["structural_changes"]:
            (store.begin_creation if self._form.action in CREATING else store.begin_change)(self._form.action)
            store.counters.structural_changes -= 1  # That call has counted one.
        for name, amount in self._totals.items():
            vars(store.counters)[name] += uses * amount
        if self._source:
            store.counters.bytes_backfilled += fills * self._source.archetype.entity_size

    def _describe(self) -> None:
        store, action, source = self._store, self._form.action, self._source
        for component, start in self._given.items():
            if component.kind in ("shared", "chunk"):
                raise _Refused
            self._guards += [(kernel.RESOLVE, 0, 0, start + offset) for offset in component.entity_offsets]
        if action not in (*CREATING, *MOVING, *IN_PLACE):
            raise _Refused
        if action == "create":
            self._create(store.partition(frozenset(self._types), {}))
        elif source is None:
            if action not in ("destroy", "remove"):
                raise _Refused
        elif action == "instantiate":
            self._instantiate(source)
        elif action in IN_PLACE:
            self._change_in_place(source.archetype)
        else:
            if action in ("destroy", "set_enabled"):
                self._require_alone(source.archetype)
            self._move(source, self._destination()(source))

    def _destination(self) -> changes.Destination:
        store, action, types = self._store, self._form.action, frozenset(self._types)
        if action == "destroy":
            return changes.destroying(store)
        if action == "set_enabled":
            action, types = "remove" if self._form.parts[0] else "add", frozenset([component_type(Disabled)])
        return changes.adding(store, types, {}) if action == "add" else changes.removing(store, types)

    def _require_alone(self, archetype: ArchetypeData) -> None:
        if LINKED in archetype.types:
            self._guards.append((kernel.REQUIRE_ALONE, *_array(archetype, LINKED), 0))

    def _require_in_chunk(self, archetype: ArchetypeData, owning: list[ComponentType]) -> None:
        for component in owning:
            if component.kind == "managed":
                raise _Refused
            self._guards.append((kernel.REQUIRE_IN_CHUNK, *_array(archetype, component), 0))

    def _claim(self, target: Partition) -> None:
        self._steps.append((kernel.CLAIM, 0, 0, self._record_of(target)))
        invalidate(target.archetype.watchers)

    def _stamp(self, component: ComponentType) -> None:
        self._steps.append((kernel.STAMP, 0, 0, address_of(self._store.pool.tables[component].versions)))

    def _bit(self, operation: int, component: ComponentType, enabled: bool = True) -> None:
        if component.enableable:
            self._steps.append((operation, 0, enabled, address_of(self._store.pool.tables[component].bits)))

    def _give(self, archetype: ArchetypeData, component: ComponentType) -> None:
        if component.size:
            self._steps.append((kernel.GIVE, *_array(archetype, component), self._given[component]))
        self._stamp(component)

    def _begin(self, archetype: ArchetypeData, component: ComponentType) -> None:
        """A component that the entity did not have."""
        self._bit(kernel.SET_BIT, component)
        if component in self._given:
            self._give(archetype, component)
            return
        if component.size:
            self._kept.append(copied(np.frombuffer(initial_bytes(component), np.uint8)))
            self._steps.append((kernel.FILL, *_array(archetype, component), address_of(self._kept[-1])))
        self._stamp(component)

    def _new_entity(self, target: Partition) -> None:
        self._guards.append((kernel.REQUIRE_FREE_INDEX, 0, 0, 0))
        self._claim(target)
        self._steps += [(kernel.NEW_ENTITY, *_ID, 0), (kernel.REGISTER, *_ID, 0)]
        self._totals["created"] = 1

    def _create(self, target: Partition) -> None:
        self._new_entity(target)
        for component in target.archetype.components:
            self._begin(target.archetype, component)

    def _instantiate(self, source: Partition) -> None:
        if component_type(CleanupEntity) in source.archetype.types:
            raise _Refused
        target = self._store.partition(types_of_copies(source.archetype), source.shared)
        self._require_alone(source.archetype)
        self._require_in_chunk(source.archetype, target.archetype.owning)
        self._new_entity(target)
        for component in target.archetype.components:
            array = _array(target.archetype, component)
            if component.size:
                self._steps.append((kernel.COPY, *array, source.archetype.offsets[component]))
                self._steps += [(kernel.REMAP_SELF, *array, offset) for offset in _entities_in(component)]
            self._stamp(component)
            self._bit(kernel.COPY_BIT, component)

    def _change_in_place(self, archetype: ArchetypeData) -> None:
        for component in self._types:
            if component not in archetype.types or (component.kind == "tag" and self._form.action == "set"):
                raise _Refused
            if self._form.action == "set":
                self._give(archetype, component)
                continue
            if self._form.action == "append_to_buffer":
                self._guards.append((kernel.REQUIRE_ROOM, *_array(archetype, component), 0))
                self._steps.append((kernel.APPEND, *_array(archetype, component), component.layout.size))
            else:
                self._bit(kernel.SET_BIT, component, bool(self._form.parts[1]))
                invalidate(self._store.pool.tables[component].watchers)
            self._stamp(component)

    def _move(self, source: Partition, target: Partition | None) -> None:
        if target is source:
            for component in self._given:
                self._give(source.archetype, component)
            return
        move = source.archetype.move_to(target.archetype if target else None)
        self._require_in_chunk(source.archetype, move.dropped)
        if target is None:
            self._steps.append((kernel.RELEASE, 0, 0, 0))
            self._totals["destroyed"] = 1
        else:
            self._claim(target)
            self._steps += [(kernel.COPY, new, size, old) for old, new, size in move.copies]
            self._steps.append((kernel.REGISTER, *_ID, 0))
            for tables in move.kept_tables:
                self._steps.append((kernel.CARRY, 0, 0, address_of(tables.versions)))
                self._bit(kernel.COPY_BIT, tables.component)
                if tables.component in self._given:
                    self._give(target.archetype, tables.component)
            for tables in move.new_tables:
                self._begin(target.archetype, tables.component)
            self._totals |= {"migrations": 1, "bytes_moved": move.bytes}
        self._leave(source.archetype)

    def _leave(self, archetype: ArchetypeData) -> None:
        self._steps.append((kernel.LEAVE, 0, 0, 0))
        self._steps += [(kernel.COPY, offset, size, offset) for offset, size in archetype.columns]
        for tables in archetype.enableable:
            self._bit(kernel.COPY_BIT, tables.component)
        self._steps += [(kernel.REGISTER, *_ID, 0), (kernel.COUNT, 0, 0, kernel.FILLS)]
        invalidate(archetype.watchers)


def _array(archetype: ArchetypeData, component: ComponentType) -> tuple[int, int]:
    return archetype.offsets[component], component.size


def _entities_in(component: ComponentType) -> list[int]:
    """Where an `Entity` can lie among the bytes that the component has in its chunk."""
    if component.kind != "buffer":
        return component.entity_offsets
    elements = range(BUFFER_HEADER_SIZE, component.size, component.layout.size)
    return [element + offset for element in elements for offset in component.entity_offsets]
