"""`SystemAPI`: what the running system can reach without being handed its state."""

from typing import Any

from minidots import Entity
from minidots.values import read_beforehand, store, zero

from ...declarations import Implementation, Namespace
from ...runtime.types import info_of
from .. import running
from .._declaring import type_lists
from . import manager
from .components import BoxedPlace, is_boxed, value_of
from .manager import DATA, ELEMENT
from .queries import Description, new_builder, reference
from .state import lookup, time_of

api = Namespace("Unity.Entities")
system_api = api.type("static class SystemAPI", "Queries, components, singletons and time, inside a system.")
managed_api = system_api.type("static class ManagedAPI", "The same for components that are classes.")

for _types in type_lists(7):
    system_api.add(
        f"static QueryEnumerable<{_types}> Query<{_types}>() "
        + " ".join(f"where {each} : IQueryTypeParameter" for each in _types.split(", ")),
        "The entities that have these components, for `foreach` to walk over on the main thread.",
        lambda *terms: Description(terms),
    )
system_api.add("static SystemAPIQueryBuilder QueryBuilder()", "Starts to describe an `EntityQuery`.", new_builder)


@system_api.member("static Unity.Core.TimeData Time { get; }")
@read_beforehand
def _time() -> Any:
    """The world's clock."""
    return time_of(running.current_state().world)


def _in_state(call: Implementation) -> Implementation:
    return lambda *arguments: call(running.current_state(), *arguments)


def _in_world(call: Implementation) -> Implementation:
    return lambda *arguments: call(running.current_state().world, *arguments)


def _has_singleton(state: Any, kind: Any) -> Any:
    return hasattr(kind, "_provide") or state.has_singleton(kind)


def _get_singleton(state: Any, kind: Any) -> Any:
    return kind._provide(state.world) if hasattr(kind, "_provide") else value_of(kind, state.get_singleton(kind))


class _BoxedSingleton(BoxedPlace):
    """Reading it waits for no job, so that systems can chain jobs on its containers without a sync point."""

    def _load(self) -> Any:
        return value_of(self._kind, self._world.get_singleton(self._kind))


def _get_singleton_rw(state: Any, kind: Any) -> Any:
    found = state.get_singleton_rw(kind)  # This also counts the system as a writer of the type.
    return _BoxedSingleton(state.world, state.get_singleton_entity(kind), kind) if is_boxed(kind) else found


def _get_singleton_buffer(state: Any, kind: Any, is_read_only: bool) -> Any:
    return state.get_singleton(kind) if is_read_only else state.get_singleton_rw(kind)


def _get_singleton_entity(state: Any, kind: Any) -> Any:
    return state.get_singleton_entity(kind)


def _default_of(kind: Any) -> Any:
    return zero(kind) if hasattr(kind, "_layout") else info_of(kind).default


def _trying(get: Implementation, otherwise: Implementation) -> Implementation:
    def call(state: Any, kind: Any, place: Any, *rest: Any) -> bool:
        found: bool = _has_singleton(state, kind)
        store(place, get(state, kind, *rest) if found else otherwise(kind))
        return found

    return _in_state(call)


def _try_get(world: Any, kind: Any, entity: Entity, place: Any) -> bool:
    found: bool = world.has(entity, kind)
    store(place, manager.get(world, kind, entity) if found else _default_of(kind))
    return found


_get, _has, _set = _in_world(manager.get), _in_world(manager.has), _in_world(manager.set_value)
_is_enabled = _in_world(lambda world, kind, entity: world.is_component_enabled(entity, kind))
_set_enabled = _in_world(lambda world, kind, entity, enabled: world.set_component_enabled(entity, kind, enabled))
_HAS, _IS_ENABLED = "Whether the entity has it, enabled or not.", "Whether its enabled bit is set."
_SETS_ENABLED, _IF_THERE = "Sets its enabled bit. Nothing moves.", "Gets the singleton, if there is one."

for _signature, _summary, _call in (
    (f"T GetComponent<T>(Entity entity) {DATA}", "A copy of the entity's component.", _get),
    (
        f"bool TryGetComponent<T>(Entity entity, out T component) {DATA}",
        "Gets it, if it is there.",
        _in_world(_try_get),
    ),
    (f"void SetComponent<T>(Entity entity, T component) {DATA}", "Sets a component that the entity has.", _set),
    (f"bool HasComponent<T>(Entity entity) {DATA}", _HAS, _has),
    (
        f"RefRW<T> GetComponentRW<T>(Entity entity) {DATA}",
        "Points at the entity's component, for writing.",
        _in_world(lambda world, kind, entity: reference(world, entity, kind)),
    ),
    (
        f"RefRO<T> GetComponentRO<T>(Entity entity) {DATA}",
        "Points at the entity's component, for reading.",
        _in_world(lambda world, kind, entity: BoxedPlace(world, entity, kind)),
    ),
    (f"bool IsComponentEnabled<T>(Entity entity) {DATA}, IEnableableComponent", _IS_ENABLED, _is_enabled),
    (
        f"void SetComponentEnabled<T>(Entity entity, bool value) {DATA}, IEnableableComponent",
        _SETS_ENABLED,
        _set_enabled,
    ),
    (f"DynamicBuffer<T> GetBuffer<T>(Entity entity) {ELEMENT}", "The entity's buffer.", _in_world(manager.buffer)),
    (f"bool HasBuffer<T>(Entity entity) {ELEMENT}", _HAS, _has),
    (f"bool IsBufferEnabled<T>(Entity entity) {ELEMENT}, IEnableableComponent", _IS_ENABLED, _is_enabled),
    (
        f"void SetBufferEnabled<T>(Entity entity, bool value) {ELEMENT}, IEnableableComponent",
        _SETS_ENABLED,
        _set_enabled,
    ),
    ("bool Exists(Entity entity)", "Whether it has not been destroyed.", _in_world(lambda world, e: world.exists(e))),
    (
        f"ComponentLookup<T> GetComponentLookup<T>(bool isReadOnly = false) {DATA}",
        "Reaches this component of any entity, in a job too.",
        _in_state(lookup),
    ),
    (
        f"BufferLookup<T> GetBufferLookup<T>(bool isReadOnly = false) {ELEMENT}",
        "Reaches this buffer of any entity, in a job too.",
        _in_state(lookup),
    ),
    (f"T GetSingleton<T>() {DATA}", "The value on the one entity that has this type.", _in_state(_get_singleton)),
    (f"RefRW<T> GetSingletonRW<T>() {DATA}", "Points at the singleton, for writing.", _in_state(_get_singleton_rw)),
    (
        f"void SetSingleton<T>(T value) {DATA}",
        "Sets the value on the one entity that has this type.",
        _in_state(lambda state, kind, value: store(_get_singleton_rw(state, kind), value)),
    ),
    ("Entity GetSingletonEntity<T>()", "The one entity that has this type.", _in_state(_get_singleton_entity)),
    (
        f"DynamicBuffer<T> GetSingletonBuffer<T>(bool isReadOnly = false) {ELEMENT}",
        "The buffer on the one entity that has it.",
        _in_state(_get_singleton_buffer),
    ),
    ("bool HasSingleton<T>()", "Whether one entity has this type. Several are an error.", _in_state(_has_singleton)),
    (f"bool TryGetSingleton<T>(out T value) {DATA}", _IF_THERE, _trying(_get_singleton, _default_of)),
    (f"bool TryGetSingletonRW<T>(out RefRW<T> value) {DATA}", _IF_THERE, _trying(_get_singleton_rw, lambda kind: None)),
    (
        "bool TryGetSingletonEntity<T>(out Entity value)",
        _IF_THERE,
        _trying(_get_singleton_entity, lambda kind: Entity.NULL),
    ),
    (
        f"bool TryGetSingletonBuffer<T>(out DynamicBuffer<T> value, bool isReadOnly = false) {ELEMENT}",
        _IF_THERE,
        _trying(_get_singleton_buffer, lambda kind: None),
    ),
):
    system_api.add(f"static {_signature}", _summary, _call)

for _signature, _summary, _call in (
    ("T GetComponent<T>(Entity entity)", "The entity's component.", _get),
    ("bool HasComponent<T>(Entity entity)", _HAS, _has),
    ("bool TryGetComponent<T>(Entity entity, out T component)", "Gets it, if it is there.", _in_world(_try_get)),
    ("T GetSingleton<T>()", "The object on the one entity that has this type.", _in_state(_get_singleton)),
    ("bool TryGetSingleton<T>(out T value)", _IF_THERE, _trying(_get_singleton, lambda kind: None)),
    ("bool HasSingleton<T>()", "Whether one entity has this type.", _in_state(_has_singleton)),
    ("Entity GetSingletonEntity<T>()", "The one entity that has this type.", _in_state(_get_singleton_entity)),
):
    managed_api.add(f"static {_signature} where T : class", _summary, _call, managed=True)
