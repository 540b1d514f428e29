"""What a compiled `foreach` runs in the place of the `SystemAPI` and `EntityManager` members that reach one entity.

As Unity's generator does for `SystemAPI`, each becomes a use of a lookup, which is fetched once, before the loop.
"""

from functools import partial
from typing import Any

from minidots import RO, RW, Entity, Prefab
from minidots._queries.context import store_of
from minidots._queries.lookup import data_of_lookup
from minidots.values import compiles_as, element_place, read_beforehand, store, zero

from ...declarations import Implementation, LibraryType
from .. import running
from ..entities import manager, state, system_api


@read_beforehand
def _current_world() -> Any:
    return running.current_state().world


@read_beforehand
def _lookup(world: Any, kind: Any, writes: bool) -> Any:
    """It waits for the jobs of earlier systems, as the members that it stands for do."""
    made = world.lookup(RW[kind] if writes else RO[kind])  # type: ignore[misc]
    store_of(world).wait(data_of_lookup(made).tables, writes)
    return made


def _set(world: Any, kind: Any, entity: Entity, value: Any) -> None:
    _lookup(world, kind, True)[entity] = value


def _has(world: Any, kind: Any, entity: Entity) -> bool:
    return entity in _lookup(world, kind, False)


def _try_get(world: Any, kind: Any, entity: Entity, place: Any) -> bool:
    found = _has(world, kind, entity)
    store(place, _lookup(world, kind, False)[entity] if found else zero(kind))
    return found


# Each takes the world first. Its names are those that SystemAPI and EntityManager have for it.
_BY_ENTITY: dict[str, Implementation] = {
    "Exists": lambda world, entity: _lookup(world, Prefab, False)._exists(entity),
    "HasComponent HasBuffer": _has,
    "GetComponent GetComponentData": lambda world, kind, entity: _lookup(world, kind, False)[entity],
    "SetComponent SetComponentData": _set,
    "TryGetComponent": _try_get,
    "GetComponentRO": lambda world, kind, entity: element_place(_lookup(world, kind, False), entity),
    "GetComponentRW": lambda world, kind, entity: element_place(_lookup(world, kind, True), entity),
    "GetBuffer": lambda world, kind, entity, is_read_only=False: _lookup(world, kind, not is_read_only)[entity],
    "IsComponentEnabled IsBufferEnabled": lambda world, kind, e: _lookup(world, kind, False).is_component_enabled(e),
    "SetComponentEnabled SetBufferEnabled": (
        lambda world, kind, entity, enabled: _lookup(world, kind, True).set_component_enabled(entity, enabled)
    ),
}


@read_beforehand
def _singleton(kind: Any, writes: bool) -> Any:
    """Its lookup and its entity. As in Unity, a singleton waits for no job."""
    current = running.current_state()
    return current.lookup(RW[kind] if writes else RO[kind]), current.get_singleton_entity(kind)  # type: ignore[misc]


def _singleton_place(kind: Any, writes: bool) -> Any:
    return element_place(*_singleton(kind, writes))


def _singleton_value(kind: Any, writes: bool = False) -> Any:
    lookup, entity = _singleton(kind, writes)
    return lookup[entity]


@read_beforehand
def _singleton_if_any(kind: Any) -> Any:
    current = running.current_state()
    return current.lookup(RO[kind]), current.get_singleton_entity(kind) if current.has_singleton(kind) else Entity.NULL  # type: ignore[misc]


def _try_singleton(kind: Any, place: Any) -> bool:
    lookup, entity = _singleton_if_any(kind)
    found = entity in lookup
    store(place, lookup[entity] if found else zero(kind))
    return found


def _try_singleton_entity(kind: Any, place: Any) -> bool:
    lookup, entity = _singleton_if_any(kind)
    store(place, entity)
    return entity in lookup


_SINGLETONS: dict[str, Implementation] = {
    "GetSingleton": _singleton_value,
    "TryGetSingleton": _try_singleton,
    "TryGetSingletonEntity": _try_singleton_entity,
    "GetSingletonRW": lambda kind: _singleton_place(kind, True),
    "SetSingleton": lambda kind, value: store(_singleton_place(kind, True), value),
    "GetSingletonBuffer": lambda kind, is_read_only: _singleton_value(kind, not is_read_only),
}


def _mark(owner: LibraryType, name: str, mark: Implementation) -> None:
    """Marks the overloads that take no more than one entity. Members may share a function, so each gets a copy."""
    for member in owner.members.get(name, ()):
        if member.call and not any(each in member.signature for each in ("ComponentType", "EntityQuery", "Array")):
            member.call = mark(partial(member.call))


def _in_current_world(call: Implementation, *arguments: Any) -> Any:
    return call(_current_world(), *arguments)


for _names, _call in _BY_ENTITY.items():
    for _name in _names.split():
        _mark(manager.manager, _name, compiles_as(_call))
        _mark(system_api.system_api, _name, compiles_as(partial(_in_current_world, _call)))
for _name, _call in _SINGLETONS.items():
    _mark(system_api.system_api, _name, compiles_as(_call))
for _name in ("HasSingleton", "GetSingletonEntity", "GetComponentLookup", "GetBufferLookup"):
    _mark(system_api.system_api, _name, read_beforehand)
for _name in ("EntityManager", "LastSystemVersion", "GlobalSystemVersion", "WorldUnmanaged"):
    _mark(state.state, _name, read_beforehand)
_mark(state.unmanaged, "Time", read_beforehand)
