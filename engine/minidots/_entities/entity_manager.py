"""Creating, changing and destroying entities: the part of `World` that Unity calls `EntityManager`."""

from collections.abc import Iterable
from typing import Any, TypeVar, cast, overload

import numpy as np
from numpy.typing import NDArray

from minidots._entities import changes, cloning
from minidots._entities.changes import Resolved, Target, columns_of, having, indices_of, resolve
from minidots._errors import EngineError
from minidots._memory.heap import initial_bytes
from minidots._memory.pool import ROW_BITS, ROW_MASK, invalidate
from minidots._queries.buffer import DynamicBuffer
from minidots._queries.chunk import require_arrays
from minidots._queries.context import Context, require_value, writable_at
from minidots._queries.lookup import require_enableable
from minidots._queries.query import EntityQuery, data_of
from minidots._queries.terms import value_at
from minidots._storage.journal import RecordKind
from minidots._storage.rows import Rows
from minidots._storage.selection import Selection
from minidots._types.columns import Columns
from minidots._types.components import ComponentType, Disabled, component_type, type_and_value
from minidots._types.entity import Entity, EntityArray, entity_at

T = TypeVar("T")
Values = dict[ComponentType, Any]


def parse_components(items: Iterable[object]) -> Values:
    values: Values = {}
    for item in items:
        component, value = type_and_value(item)
        if component.kind == "buffer" and value is not None:
            raise EngineError(
                f"{value!r} is one element of a buffer. Give the entity the type {component.name}, "
                f"then add elements with world.buffer(entity, {component.name}).add(...)."
            )
        if value is not None or component not in values:
            values[component] = value
    return values


def require_values(values: Values) -> None:
    for kind, value in values.items():
        if value is None:
            raise TypeError(f"set needs a value, such as {kind.name}(...), and not the bare type.")


def _shared(values: Values) -> Values:
    return {kind: value for kind, value in values.items() if kind.kind == "shared" and value is not None}


def _names(components: Iterable[ComponentType]) -> str:
    return ", ".join([component.name for component in components])


class EntityManager(Context):
    """A *target* is one entity, several, or a query. A component is given as a type, for its defaults, or a value.

    Structural changes wait for all jobs. Except for `create` and `instantiate`, they also invalidate every reference,
    buffer and chunk held from before.
    """

    @overload
    def create(self, *components: object) -> Entity: ...
    @overload
    def create(self, *components: object, count: int) -> EntityArray: ...
    def create(self, *components: object, count: int | None = None) -> Any:
        """Makes one entity or, given a count, that many. Structural."""
        store, values = self._store, parse_components(components)
        types = frozenset(values)
        store.begin_creation("create an entity", types)
        partition = store.partition(types, _shared(values))
        contents = {kind: initial_bytes(kind, value) for kind, value in values.items() if kind.size}
        made = cloning.spawn(store, partition, contents, count)
        for kind, value in values.items():
            if value is not None and kind.kind in ("managed", "chunk"):
                self._assign(resolve(store, made), kind, value)
        self._store.note("create", len(made))
        if store.journal:
            store.journal.add("create", made, values, values.values())
        return made[0] if count is None else made

    @overload
    def instantiate(self, prefab: Entity) -> Entity: ...
    @overload
    def instantiate(self, prefab: Entity, count: int) -> EntityArray: ...
    def instantiate(self, prefab: Entity, count: int | None = None) -> Any:
        """Copies an entity and its linked group, without `Prefab` and cleanup components. Structural."""
        self._store.begin_creation("instantiate an entity", cloning.types_of_copy(self._store, prefab))
        made = cloning.instantiate(self._store, prefab, count)
        self._store.note("instantiate", len(made))
        if self._store.journal:
            self._record("create", resolve(self._store, made), linked=True)
        return made[0] if count is None else made

    def destroy(self, target: Target) -> None:
        """Destroys entities and their linked groups. Cleanup components stay until they are removed. Structural."""
        store = self._store
        store.begin_change("destroy an entity")
        resolved = resolve(store, target)
        if store.journal:
            self._record("destroy", resolved, linked=True)
        self._store.note("destroy", self._migrate_linked(resolved, changes.destroying(store)))

    def _record(
        self, kind: RecordKind, resolved: Resolved, values: Values | None = None, *, linked: bool = False
    ) -> None:
        """Adds to the journal. Callers first test that there is one, since a call would slow down every change."""
        store, values = self._store, values or {}
        assert store.journal
        indices = indices_of(resolved)
        if linked and cloning.LINKED in store.pool.tables:
            indices = cloning.with_linked(store, indices)
        entities = [entity_at(index, store.entities.version_at[index]) for index in indices.tolist()]
        store.journal.add(kind, entities, values, values.values())

    def _migrate_linked(self, resolved: Resolved, destination: changes.Destination) -> int:
        """Like `changes.migrate`, for the entities and their linked groups."""
        store = self._store
        if cloning.LINKED in store.pool.tables:
            if isinstance(resolved, Entity):
                # Queries list archetypes in the order of their making, and compiled playback makes the owner's first.
                destination(store.partition_at(store.entities.slot(resolved)))
                members = cloning.linked_group(store, resolved)[1:]
                if len(members) < cloning.SMALL_GROUP:
                    return sum([changes.migrate(store, each, destination, {}) for each in (*members, resolved)])
            resolved = cloning.with_linked(store, indices_of(resolved))
        return changes.migrate(store, resolved, destination, {})

    def add(self, target: Target, *components: object) -> None:
        """Adds whichever of the components an entity lacks, and stores any values given. Structural.

        Each entity is copied to another chunk, except that a query relabels whole chunks whose layout stays the same.
        """
        store, values = self._store, parse_components(components)
        action = f"add {_names(values)}"
        store.begin_change(action)
        resolved = resolve(store, target)
        if store.journal:
            self._record("add", resolved, values)
        given = {kind: value for kind, value in values.items() if value is not None and kind.kind != "shared"}
        # A batch writes plain values as it moves. Entities that already had the type get theirs afterwards.
        carried = [kind for kind in given if kind.kind == "data" and not isinstance(resolved, Entity)]
        everyone = indices_of(resolved) if len(carried) < len(given) and isinstance(resolved, Selection) else resolved
        remaining = {kind: having(store, resolved, kind) if kind in carried else everyone for kind in given}
        destination = changes.adding(store, frozenset(values), _shared(values))
        moved = changes.migrate(
            store, resolved, destination, {kind: initial_bytes(kind, given[kind]) for kind in carried}
        )
        for kind, entities in remaining.items():
            self._assign(entities, kind, given[kind])
        store.note(action, moved)

    def remove(self, target: Target, *kinds: type) -> None:
        """Removes whichever of the types an entity has. Structural, at the same cost as `add`."""
        store, removed = self._store, [*map(component_type, kinds)]
        action = f"remove {_names(removed)}"
        store.begin_change(action)
        resolved = resolve(store, target)
        if store.journal:
            self._record("remove", resolved, dict.fromkeys(removed))
        destination = changes.removing(store, frozenset(removed))
        store.note(action, changes.migrate(store, resolved, destination, {}))

    def exists(self, entity: Entity) -> bool:
        return self._store.entities.find(entity) >= 0

    def has(self, entity: Entity, kind: type) -> bool:
        """Whether the entity has the type, enabled or not. False for a destroyed entity."""
        slot, component = self._store.entities.find(entity), component_type(kind)
        return slot >= 0 and component in self._store.partition_at(slot).archetype.types

    def _reach(self, entity: Entity, component: ComponentType, writes: bool) -> tuple[int, int]:
        """The entity's slot and the address of its component, once the jobs that conflict have been completed."""
        store = self._store
        place = store.locate(entity, component)
        store.wait(store.pool.tables[component], writes)
        return place

    def get(self, entity: Entity, kind: type[T]) -> T:
        """A copy of the component, after waiting for the jobs that write its type."""
        component = component_type(kind)
        slot, address = self._reach(entity, component, False)
        require_value(self._store, component)
        value: T = value_at(self._store, component, slot >> ROW_BITS, address)
        return value

    def ref(self, entity: Entity, kind: type[T]) -> T:
        """A reference whose fields can be assigned: `world.ref(zombie, Health).value -= 1`."""
        component = component_type(kind)
        slot, address = self._reach(entity, component, True)
        require_value(self._store, component)
        if self._store.journal:
            self._record("write_access", entity, {component: None})
        reference: T = writable_at(self._store, component, slot, address)
        return reference

    def buffer(self, entity: Entity, element: type[T]) -> DynamicBuffer[T]:
        if component_type(element).kind != "buffer":
            raise EngineError(f"{element.__name__} is not a buffer. Declare it @component(buffer=True), or use get.")
        return cast("DynamicBuffer[T]", self.ref(entity, element))

    def set(self, target: Target, *components: object) -> None:
        """Stores values in components that the entities already have. Setting a shared value is structural."""
        store, values = self._store, parse_components(components)
        require_values(values)
        for kind in values:
            require_value(store, kind)
        if shared := _shared(values):
            store.begin_change(f"set the shared component {_names(shared)}")
        resolved = resolve(store, target)
        for kind in [*values][1:]:  # So that a type that is missing leaves the others as they were.
            if isinstance(resolved, Entity):
                store.locate(resolved, kind)
            else:
                columns_of(store, resolved, kind)
        for kind, value in values.items():
            self._assign(resolved, kind, value)
        if store.journal:
            self._record("set", resolved, values)
        if shared:
            moved = changes.migrate(store, resolved, changes.adding(store, frozenset(), shared), {})
            self._store.note(f"set {_names(shared)}", moved)

    def _assign(self, resolved: Resolved, component: ComponentType, value: Any) -> None:
        store, tables = self._store, self._store.pool.tables_for(component)
        if isinstance(resolved, Entity):
            slot, address = self._reach(resolved, component, True)
            if component.kind == "data":
                component.layout.write(store.pool.memory, address, value)
            elif component.kind == "managed":
                store.heap.set_object(store.pool.memory, address, value)
            elif component.kind == "chunk":
                tables.chunk_values[slot >> ROW_BITS] = value
            tables.versions[slot >> ROW_BITS] = store.version
            return
        for rows, offset, _ in self._columns(resolved, component, True):
            if component.kind == "data":
                rows.write(offset, component.size, initial_bytes(component, value))
            elif component.kind == "chunk":
                tables.chunk_values.update(dict.fromkeys(rows.touched.tolist(), value))
        if component.kind == "managed":
            for index in indices_of(resolved).tolist():
                self._assign(entity_at(index, store.entities.version_at[index]), component, value)

    def _columns(self, resolved: Resolved, component: ComponentType, writes: bool) -> list[tuple[Rows, int, Any]]:
        store, tables = self._store, self._store.pool.tables_for(component)
        store.wait(tables, writes)
        columns = columns_of(store, resolved, component)
        for rows, _, _ in columns if writes else ():
            tables.versions[rows.touched] = store.version
        return columns

    def read(self, target: Target, kind: type) -> Columns:
        """A NumPy copy of one component of many entities, in their order: `world.read(query, Health).value`."""
        component = component_type(kind)
        require_arrays(component)
        return self._read(resolve(self._store, target), component)

    def _read(self, resolved: Resolved, component: ComponentType) -> Columns:
        store = self._store
        if isinstance(resolved, Selection) and (store.offsets(component)[resolved.owners] >= 0).all():
            store.wait(store.pool.tables_for(component), False)
            raw = resolved.gather(component)
        else:
            columns = self._columns(resolved, component, False)
            raw = np.empty((sum(len(rows.slots) for rows, _, _ in columns), component.size), np.uint8)
            for rows, offset, places in columns:
                raw[places] = rows.read(offset, component.size).view(np.uint8).reshape(-1, component.size)
        return Columns(np.frombuffer(raw, component.layout.dtype), component.name)

    def write(self, target: Target, kind: type, values: Columns | NDArray[Any] | None = None, /, **fields: Any) -> None:
        """Stores what `read` gave, or only some fields: `world.write(zombies, LocalTransform, position=array)`."""
        component = component_type(kind)
        require_arrays(component)
        resolved = resolve(self._store, target)
        parts = self._columns(resolved, component, True)
        count, dtype = sum(len(rows.slots) for rows, _, _ in parts), component.layout.dtype
        if values is not None:
            array = np.array(values)
        elif fields.keys() == set(dtype.names or ()):
            array = np.zeros(count, dtype)
        else:
            array = np.asarray(self._read(resolved, component))
        if array.dtype != dtype or array.shape != (count,):
            raise ValueError(f"write needs one {component.name} for each of the {count:,} entities.")
        for name, column in fields.items():
            setattr(Columns(array, component.name), name, column)
        for rows, offset, places in parts:
            rows.write(offset, component.size, array[places])
        if self._store.journal:
            self._record("set", resolved, {component: None})

    def is_component_enabled(self, entity: Entity, kind: type) -> bool:
        component = component_type(kind)
        require_enableable(component)
        slot, _ = self._reach(entity, component, False)
        return bool(self._store.pool.tables[component].bits[slot >> ROW_BITS, slot & ROW_MASK])

    def set_component_enabled(self, target: Target, kind: type, enabled: bool) -> None:
        """Flips enabled bits. Nothing moves, and the component keeps its value.

        As in Unity, a query stands here for whole chunks, whichever of their entities its enabled bits leave out.
        """
        store, component = self._store, component_type(kind)
        require_enableable(component)
        tables = store.pool.tables_for(component)
        if isinstance(target, Entity):
            resolved: Resolved = target
            slot, _ = self._reach(target, component, True)
            tables.bits[slot >> ROW_BITS, slot & ROW_MASK] = enabled
            tables.versions[slot >> ROW_BITS] = store.version
        else:
            target = EntityQuery(data_of(target).ignoring_bits) if isinstance(target, EntityQuery) else target
            resolved = resolve(store, target)
            for rows, _, _ in self._columns(resolved, component, True):
                tables.bits.reshape(-1)[rows.slots] = enabled
        invalidate(tables.watchers)
        if store.journal:
            self._record("enable" if enabled else "disable", resolved, {component: None})

    def set_enabled(self, target: Target, enabled: bool) -> None:
        """Adds or removes `Disabled` on entities and their linked groups. Structural."""
        store, disabled = self._store, frozenset([component_type(Disabled)])
        action = "enable an entity" if enabled else "disable an entity"
        store.begin_change(action)
        resolved = resolve(store, target)
        if store.journal:
            self._record("remove" if enabled else "add", resolved, dict.fromkeys(disabled), linked=True)
        destination = changes.removing(store, disabled) if enabled else changes.adding(store, disabled, {})
        store.note(action, self._migrate_linked(resolved, destination))


def set_unchecked(world: EntityManager, entity: Entity, value: Any) -> None:
    """`world.set` for one ordinary component's value that the engine made itself, in a loop that has to be quick."""
    world._assign(entity, value._component, value)
