"""Plans: what a command of one form does to an entity of one partition, as steps for `kernel.py`.

Each plan says what one of `EntityManager`'s methods would do. What the steps cannot express is refused, and so is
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
from minidots._memory.heap import Heap, initial_bytes
from minidots._memory.linear import address_of, copied
from minidots._memory.pool import invalidate
from minidots._storage.archetype import ArchetypeData, Partition
from minidots._storage.store import Store
from minidots._types.capacity import ENTITY_SIZE, HEADER_SIZE
from minidots._types.components import CleanupEntity, ComponentType, Disabled, component_type
from minidots._types.layout import Layout

from . import kernel

Step = tuple[int, int, int, int]
Service = tuple[Callable[[Heap, memoryview, int, ComponentType], None], ComponentType]

_FOLLOWING_GROUPS = ("instantiate", "destroy", "set_enabled")
_ID = (HEADER_SIZE, ENTITY_SIZE)


class _Refused(Exception):
    """The kernel cannot carry out this command."""


class Plan:
    """`words` is what the kernel reads. `source` is None if the command has no target, or a destroyed one.

    `record_of` gives the address of a partition's record. The plan adds what its SERVE steps call to `services`.
    """

    def __init__(
        self,
        store: Store,
        form: Form,
        source: Partition | None,
        record_of: Callable[[Partition], int],
        services: list[Service],
    ) -> None:
        self._store, self._form, self._source, self._record_of = store, form, source, record_of
        self._services = services
        self._guards: list[Step] = []
        self._steps: list[Step] = []
        self._kept: list[NDArray[Any]] = []  # What FILL steps point to.
        self._totals: dict[str, int] = {}  # What each use adds to the world's counters.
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
        steps = [*self._guards, (kernel.COUNT, 0, 0, kernel.USES), *self._steps]
        numbers = [number for step in steps for number in step]
        self.words = copied(np.array([0] * (kernel.STEPS // 4) + numbers + [kernel.END, 0, 0, 0], np.uint32))
        if source and form.action in _FOLLOWING_GROUPS:
            self.words[kernel.GROUP // 4] = source.archetype.offsets.get(LINKED, 0)
            self.words[kernel.COPIES // 4] = form.action == "instantiate"

    def count(self) -> None:
        """Adds what the plan has done to the world's counters, and ends the leases that it has made invalid."""
        store, action = self._store, self._form.action
        commands, uses, fills = self.words[kernel.COMMANDS // 4 : kernel.STEPS // 4].tolist()
        if uses and action not in IN_PLACE:
            (store.begin_creation if action in CREATING else store.begin_change)(action)
            store.counters.structural_changes += commands - 1  # That call has counted one.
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
            self._move(source, self._destination()(source))

    def _destination(self) -> changes.Destination:
        store, action, types = self._store, self._form.action, frozenset(self._types)
        if action == "destroy":
            return changes.destroying(store)
        if action == "set_enabled":
            action, types = "remove" if self._form.parts[0] else "add", frozenset([component_type(Disabled)])
        return changes.adding(store, types, {}) if action == "add" else changes.removing(store, types)

    def _serve(self, operation: int, archetype: ArchetypeData, service: Service) -> None:
        self._steps.append((operation, *_array(archetype, service[1]), len(self._services)))
        self._services.append(service)

    def _claim(self, target: Partition) -> None:
        record = self._record_of(target)
        self._guards.append((kernel.REQUIRE_CHUNK, 0, 0, record))
        self._steps.append((kernel.CLAIM, 0, 0, record))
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
        self._guards.append((kernel.REQUIRE_INDICES, 0, 0, 0))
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
        self._new_entity(target)
        for component in target.archetype.components:
            array, size = _array(target.archetype, component), component.layout.size
            if component.kind == "managed" or (component.entity_offsets and size >= 1 << 15):
                raise _Refused
            if component.size:
                self._steps.append((kernel.COPY, *array, source.archetype.offsets[component]))
            if component.kind == "buffer":
                self._serve(kernel.SERVE_IF_ON_HEAP, target.archetype, (Heap.unshare, component))
                self._steps += [(kernel.REMAP_ELEMENTS, *array, size << 16 | at) for at in component.entity_offsets]
            elif component.size:
                self._steps += [(kernel.REMAP, *array, at) for at in component.entity_offsets]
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
                self._serve(kernel.SERVE_IF_FULL, archetype, (Heap.grow, component))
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
        for component in move.dropped:
            operation = kernel.SERVE if component.kind == "managed" else kernel.SERVE_IF_ON_HEAP
            self._serve(operation, source.archetype, (Heap.release, component))
        if target is None:
            self._steps.append((kernel.RELEASE, *_ID, 0))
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
