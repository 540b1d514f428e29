"""Random access to one component type by entity, on the main thread or in a job.

Compiled code follows the same path as `Store.locate`: `entities.versions` and `entities.slots` at the entity's index,
`pool.owners` at the chunk, then `store.offsets(component)` at that partition. A write sets the chunk's entry in
`_tables.versions` to `_version`.
"""

from typing import Any, Generic, TypeVar

from minidots._errors import EngineError
from minidots._memory.pool import ROW_BITS, ROW_MASK, invalidate
from minidots._queries.buffer import DynamicBuffer
from minidots._safety.guard import read_only_error, undeclared_error
from minidots._safety.handle import Running
from minidots._storage.store import Store
from minidots._types.components import ComponentType
from minidots._types.entity import Entity

T = TypeVar("T")


def require_enableable(component: ComponentType) -> None:
    if not component.enableable:
        raise EngineError(
            f"{component.name} has no enabled bit. Declare it @component(enableable=True), or add and remove it."
        )


class ComponentLookup(Generic[T]):
    """From `state.lookup(RO[T])` or `state.lookup(RW[T])`. For a buffer type, indexing gives the buffer.

    It waits for no job: using it while a conflicting job is scheduled is an error.
    """

    def __init__(self, store: Store, component: ComponentType, writes: bool, job_version: int | None = None) -> None:
        if component.kind not in ("data", "tag", "buffer"):
            raise EngineError(f"{component.name} is a {component.kind} component, which has no lookup. Use world.get.")
        self._store, self._component, self._writes, self._job_version = store, component, writes, job_version
        self._tables = store.pool.tables_for(component)
        self._guard = self._tables.guard
        self._addresses: tuple[tuple[int, ...], object, tuple[int, ...]] = ((), None, ())  # Kept for compiled code.

    @property
    def _version(self) -> int:
        return self._job_version or self._store.version

    def _for_job(self, writes: bool) -> "ComponentLookup[T]":
        return ComponentLookup(self._store, self._component, writes, self._store.version)

    def _locate(self, entity: Entity, writes: bool) -> tuple[int, int]:
        if writes and not self._writes:
            raise read_only_error(f"The lookup of {self._component.name}", "RW")
        if self._job_version is None and (self._guard.jobs or Running.job):
            if Running.job:
                raise undeclared_error(f"a lookup of {self._component.name}")
            self._guard.check(writes)
        slot, address = self._store.locate(entity, self._component)
        if writes:
            self._tables.versions[slot >> ROW_BITS] = self._version
        return slot, address

    def __contains__(self, entity: Entity) -> bool:
        """False for a destroyed entity too."""
        slot = self._store.entities.find(entity)
        return slot >= 0 and self._component in self._store.partition_at(slot).archetype._set

    def __getitem__(self, entity: Entity) -> Any:
        component, store = self._component, self._store
        if component.kind == "buffer":
            _, address = self._locate(entity, self._writes)
            guard = self._guard if self._job_version is None else None
            return DynamicBuffer(store.heap, component, guard, self._writes, store.lease(), address)
        _, address = self._locate(entity, False)
        return component.layout.read(store.pool.memory, address)

    def __setitem__(self, entity: Entity, value: T) -> None:
        if self._component.kind == "buffer":
            raise EngineError(f"{self._component.name} is a buffer. Change it in place: lookup[entity].add(...).")
        _, address = self._locate(entity, True)
        self._component.layout.write(self._store.pool.memory, address, value)

    def is_component_enabled(self, entity: Entity) -> bool:
        require_enableable(self._component)
        slot, _ = self._locate(entity, False)
        return bool(self._tables.bits[slot >> ROW_BITS, slot & ROW_MASK])

    def set_component_enabled(self, entity: Entity, enabled: bool) -> None:
        require_enableable(self._component)
        slot, _ = self._locate(entity, True)
        self._tables.bits[slot >> ROW_BITS, slot & ROW_MASK] = enabled
        invalidate(self._tables.watchers)

    def __repr__(self) -> str:
        return f"ComponentLookup[{self._component.name}]"
