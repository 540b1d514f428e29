"""Random access to one component type by entity, on the main thread or in a job.

Compiled code follows the same path as `Store.locate`: `entities.versions` and `entities.slots` at the entity's index,
`pool.owners` at the chunk, then `store.offsets(component)` at that partition. A write sets the chunk's entry in
`tables.versions` to the lookup's `version`.
"""

from typing import Any, Generic, Self, TypeVar

from minidots._errors import EngineError, message
from minidots._memory.pool import ROW_BITS, ROW_MASK, invalidate
from minidots._queries.buffer import DynamicBuffer
from minidots._safety.guard import Guarded, read_only_error, undeclared_error
from minidots._safety.handle import Running
from minidots._storage.store import Store
from minidots._types.components import ComponentType
from minidots._types.entity import Entity

T = TypeVar("T")


def require_enableable(component: ComponentType) -> None:
    if not component.enableable:
        raise EngineError(message("not_enableable", component=component.name))


class LookupData:
    """What a lookup reaches. A job's own lookup has a `job_version`, which its writes give to their chunks."""

    __slots__ = ("addresses", "component", "job_version", "store", "tables", "writes")

    def __init__(self, store: Store, component: ComponentType, writes: bool, job_version: int | None) -> None:
        self.store, self.component, self.writes, self.job_version = store, component, writes, job_version
        self.tables = store.pool.tables_for(component)
        self.addresses: tuple[tuple[int, ...], object, tuple[int, ...]] = ((), None, ())  # Kept for compiled code.

    @property
    def version(self) -> int:
        return self.job_version or self.store.version

    def locate(self, entity: Entity, writes: bool) -> tuple[int, int]:
        """Makes the safety checks, and returns the entity's slot and the address of its component."""
        if writes and not self.writes:
            raise read_only_error(f"The lookup of {self.component.name}", "RW")
        if self.job_version is None:
            if Running.job:
                raise undeclared_error(f"a lookup of {self.component.name}")
            self.tables.guard.check(writes)
        slot, address = self.store.locate(entity, self.component)
        if writes:
            self.tables.versions[slot >> ROW_BITS] = self.version
        return slot, address


class ComponentLookup(Guarded, Generic[T]):
    """From `state.lookup(RO[T])` or `state.lookup(RW[T])`. For a buffer type, indexing gives the buffer.

    It waits for no job: using it while a conflicting job is scheduled is an error.
    """

    def __init__(self, store: Store, component: ComponentType, writes: bool, job_version: int | None = None) -> None:
        if component.kind not in ("data", "tag", "buffer"):
            raise EngineError(message("no_lookup", component=component.name, kind=component.kind))
        self._data = LookupData(store, component, writes, job_version)
        self._guard, self._writes = self._data.tables.guard, writes

    def _for_job(self, writes: bool) -> Self:
        data = self._data
        return type(self)(data.store, data.component, writes, data.store.version)

    def __contains__(self, entity: Entity) -> bool:
        """False for a destroyed entity too."""
        store = self._data.store
        slot = store.entities.find(entity)
        return slot >= 0 and self._data.component in store.partition_at(slot).archetype.types

    def __getitem__(self, entity: Entity) -> Any:
        data = self._data
        component, store = data.component, data.store
        if component.kind == "buffer":
            _, address = data.locate(entity, data.writes)
            guard = data.tables.guard if data.job_version is None else None
            return DynamicBuffer(store.heap, component, guard, data.writes, store.lease(), address)
        _, address = data.locate(entity, False)
        return component.layout.read(store.pool.memory, address)

    def __setitem__(self, entity: Entity, value: T) -> None:
        data = self._data
        if data.component.kind == "buffer":
            raise EngineError(f"{data.component.name} is a buffer. Change it in place: lookup[entity].add(...).")
        _, address = data.locate(entity, True)
        data.component.layout.write(data.store.pool.memory, address, value)

    def is_component_enabled(self, entity: Entity) -> bool:
        require_enableable(self._data.component)
        slot, _ = self._data.locate(entity, False)
        return bool(self._data.tables.bits[slot >> ROW_BITS, slot & ROW_MASK])

    def set_component_enabled(self, entity: Entity, enabled: bool) -> None:
        require_enableable(self._data.component)
        slot, _ = self._data.locate(entity, True)
        self._data.tables.bits[slot >> ROW_BITS, slot & ROW_MASK] = enabled
        invalidate(self._data.tables.watchers)

    def __repr__(self) -> str:
        return f"ComponentLookup[{self._data.component.name}]"


def data_of_lookup(lookup: ComponentLookup[Any]) -> LookupData:
    return lookup._data
