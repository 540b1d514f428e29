"""What a world and a system's state both offer: queries, lookups, singletons, and a place to schedule jobs from."""

from typing import Any, TypeVar, Unpack

from minidots._errors import EngineError
from minidots._memory.pool import ROW_BITS, TypeTables
from minidots._queries.buffer import DynamicBuffer
from minidots._queries.lookup import ComponentLookup
from minidots._queries.query import EntityQuery, QueryOptions
from minidots._queries.references import reference_class
from minidots._queries.terms import term_for, value_at
from minidots._safety.handle import JobHandle, Running
from minidots._storage.store import Store
from minidots._types.access import Access
from minidots._types.components import ComponentType, component_type
from minidots._types.entity import Entity

T = TypeVar("T")
Uses = dict[TypeTables, bool]

_MAX_CACHED_QUERIES = 512


def fence(uses: Uses) -> JobHandle:
    """The earlier writers of whatever is used, and the earlier readers of whatever is written."""
    return JobHandle.combine(*[handle for tables, writes in uses.items() for handle in tables.fence(writes)])


def publish(uses: Uses, handle: JobHandle) -> None:
    """Makes later users of these types wait for the handle."""
    for tables, writes in uses.items():
        if writes:
            tables.writer, tables.readers = handle, []
        else:
            tables.readers = [reader for reader in tables.readers if not reader._done] + [handle]


def writable_at(store: Store, component: ComponentType, slot: int, address: int) -> Any:
    """A component as `world.ref` returns it."""
    tables = store.pool.tables[component]
    if component.kind in ("shared", "chunk"):
        raise EngineError(f"{component.name} belongs to the whole chunk, so it has no reference. Use world.set.")
    tables.versions[slot >> ROW_BITS] = store.version
    if component.kind == "buffer":
        return DynamicBuffer(store.heap, component, tables.guard, True, store.lease(), address)
    if component.kind == "managed":
        return store.heap.get_object(store.pool.memory, address)
    return reference_class(component, True)(store.lease(), address)


def _hashable(option: tuple[str, Any]) -> tuple[str, Any]:
    name, given = option
    return (name, tuple(given)) if type(given) in (list, set) else option


class Context:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._last_version = 0
        self._queries: dict[object, EntityQuery] = {}
        self._lookups: dict[Access, ComponentLookup[Any]] = {}
        self._repeats: dict[object, Any] = {}  # By job: its last run's checked arguments.

    def _declare(self, uses: Uses) -> None:
        """Notes that this context reads or writes some types."""

    def _wait_for(self, uses: Uses) -> JobHandle:
        """What a job with these uses follows when it is given no handle."""
        return fence(uses)

    def _scheduled(self, uses: Uses, handle: JobHandle, chained: bool) -> None:
        publish(uses, handle)

    def query(self, *terms: Any, **options: Unpack[QueryOptions]) -> EntityQuery:
        """Terms are `RW[T]`, `RO[T]`, a bare `T` for a copy, `EnabledRW[T]`, `EnabledRO[T]` and `Entity`."""
        key = (terms, *map(_hashable, options.items())) if options else terms
        try:
            query = self._queries.get(key)
        except TypeError:
            raise TypeError(
                f"A query takes its terms one by one, as in query(RW[A], RO[B], with_none=[C, D]), but got {key!r}."
            ) from None
        if query is None:
            if len(self._queries) > _MAX_CACHED_QUERIES:
                self._queries.clear()
            query = self._queries[key] = EntityQuery(self, [term_for(term) for term in terms], options)
            self._declare(query._uses)
        return query

    def lookup(self, access: Any) -> ComponentLookup[Any]:
        """Random access by entity: `lookup(RO[T])` or `lookup(RW[T])`."""
        if not isinstance(access, Access) or access.enabled_bit:
            raise TypeError("Say whether the lookup writes: lookup(RO[T]) or lookup(RW[T]).")
        lookup = self._lookups.get(access)
        if lookup is None:
            lookup = self._lookups[access] = ComponentLookup(self._store, component_type(access.target), access.writes)
            self._declare({lookup._tables: access.writes})
        return lookup

    def _singleton(self, kind: type) -> Entity | None:
        query = self.query(kind)
        if query._filters:
            raise EngineError(f"{kind.__name__} is enableable, so it cannot be a singleton. Use a query.")
        selection = query._select(0)
        if selection.total > 1:
            raise EngineError(
                f"{kind.__name__} is not a singleton: {selection.total:,} entities have it. "
                "Use a query, or make sure that only one is created."
            )
        if selection.total and Entity not in selection.cache:
            selection.cache[Entity] = selection.entities()[0]
        return selection.cache.get(Entity)

    def has_singleton(self, kind: type) -> bool:
        return self._singleton(kind) is not None

    def get_singleton_entity(self, kind: type) -> Entity:
        entity = self._singleton(kind)
        if entity is None:
            raise EngineError(
                f"No entity has the singleton {kind.__name__}. Create one, or call "
                f"state.require_for_update({kind.__name__}) in on_create so that the system waits for it."
            )
        return entity

    def _locate_singleton(self, kind: type, writes: bool) -> tuple[ComponentType, int, int]:
        component = component_type(kind)
        if Running.job:
            raise Running.refuse(f"get the singleton {component.name}", "Get it in the system, and pass it by name.")
        slot, address = self._store.locate(self.get_singleton_entity(kind), component)
        tables = self._store.pool.tables[component]
        tables.guard.check(writes)
        if writes:
            self._declare({tables: True})
        return component, slot, address

    def get_singleton(self, kind: type[T]) -> T:
        """The value on the one entity that has this type. As in Unity, it does not wait for jobs."""
        component, slot, address = self._locate_singleton(kind, False)
        value: T = value_at(self._store, component, slot >> ROW_BITS, address)
        return value

    def get_singleton_rw(self, kind: type[T]) -> T:
        """A reference to it, whose fields can be assigned."""
        reference: T = writable_at(self._store, *self._locate_singleton(kind, True))
        return reference
