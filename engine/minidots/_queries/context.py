"""What a world and a system's state both offer: queries, lookups, singletons, and a place to schedule jobs from."""

from typing import Any, TypeVar, Unpack

from minidots._errors import EngineError, message
from minidots._memory.pool import ROW_BITS
from minidots._queries.buffer import DynamicBuffer
from minidots._queries.lookup import ComponentLookup
from minidots._queries.query import EntityQuery, QueryData, QueryOptions, data_of
from minidots._queries.references import reference_class
from minidots._queries.scope import MAX_KEPT, Scope
from minidots._queries.terms import term_for, value_at
from minidots._safety.handle import Running
from minidots._storage.store import Store
from minidots._types.access import Access
from minidots._types.components import ComponentType, component_type
from minidots._types.entity import Entity

T = TypeVar("T")


def require_value(store: Store, component: ComponentType) -> None:
    """Unity refuses to get or set a component that has no fields."""
    if component.kind == "tag":
        store.refuse_if_strict(EngineError(message("tag_has_no_value", component=component.name)))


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
    """The base of `World` and `SystemState`. It keeps its queries and lookups, so asking again each frame is cheap."""

    def __init__(self, scope: Scope) -> None:
        self._scope, self._store = scope, scope.store
        self._queries: dict[object, EntityQuery] = {}
        self._lookups: dict[Access, ComponentLookup[Any]] = {}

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
            if len(self._queries) > MAX_KEPT:
                self._queries.clear()
            query = self._queries[key] = EntityQuery(QueryData(self._scope, [*map(term_for, terms)], options))
        return query

    def lookup(self, access: Any) -> ComponentLookup[Any]:
        """Random access by entity: `lookup(RO[T])` or `lookup(RW[T])`."""
        if not isinstance(access, Access) or access.enabled_bit:
            raise TypeError("Say whether the lookup writes: lookup(RO[T]) or lookup(RW[T]).")
        lookup = self._lookups.get(access)
        if lookup is None:
            component = component_type(access.target)
            lookup = self._lookups[access] = ComponentLookup(self._store, component, access.writes)
            self._scope.declare({self._store.pool.tables[component]: access.writes})
        return lookup

    def _singleton(self, kind: type) -> Entity | None:
        query = data_of(self.query(kind))
        if query.filters:
            raise EngineError(message("enableable_singleton", component=kind.__name__))
        selection = query.select(0)
        if selection.total > 1:
            raise EngineError(message("not_a_singleton", component=kind.__name__, count=selection.total))
        if selection.total and Entity not in selection.cache:
            selection.cache[Entity] = selection.entities()[0]
        return selection.cache.get(Entity)

    def has_singleton(self, kind: type) -> bool:
        return self._singleton(kind) is not None

    def get_singleton_entity(self, kind: type) -> Entity:
        entity = self._singleton(kind)
        if entity is None:
            raise EngineError(message("missing_singleton", component=kind.__name__))
        return entity

    def _locate_singleton(self, kind: type, writes: bool) -> tuple[ComponentType, int, int]:
        component = component_type(kind)
        if Running.job:
            raise Running.refuse(f"get the singleton {component.name}", message("remedy_pass_singleton"))
        slot, address = self._store.locate(self.get_singleton_entity(kind), component)
        tables = self._store.pool.tables[component]
        tables.guard.check(writes)
        require_value(self._store, component)
        if writes:
            self._scope.declare({tables: True})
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


def scope_of(context: Context) -> Scope:
    return context._scope


def store_of(context: Context) -> Store:
    return context._store
