"""Dynamic buffers, and the lookups that reach a component or a buffer by entity."""

import operator
from typing import Any

from minidots import RW, ComponentLookup, Entity
from minidots._memory.pool import ROW_BITS
from minidots._queries.lookup import data_of_lookup
from minidots.values import compiles_as, element_place, store

from ...declarations import LibraryType, Namespace
from .._declaring import nothing
from ..collections.allocators import ALLOCATOR
from ..collections.sequences import copy_of, declare_growing, reinterpret

api = Namespace("Unity.Entities")


def _add(this: Any, value: Any) -> int:
    this.add(value)
    return len(this) - 1


buffer = api.type(
    "struct DynamicBuffer<T> : IQueryTypeParameter, System.Collections.Generic.IEnumerable<T> where T : unmanaged",
    "One entity's list of elements. A structural change makes it invalid.",
    python=lambda kind: RW[kind],  # type: ignore[misc,valid-type]
    handle=True,
    element="T",
)
declare_growing(buffer)
for _signature, _summary, _call in (
    ("bool IsCreated { get; }", "Whether it came from an entity.", lambda this: this is not None),
    ("int Add(T elem)", "Adds an element at the end, and gives its index.", _add),
    (
        "void Insert(int index, T elem)",
        "Adds an element before the one at this index.",
        lambda b, i, value: b.insert(i, value),
    ),
    ("void EnsureCapacity(int length)", "Makes room for this many elements.", lambda this, n: this.reserve(n)),
    ("void TrimExcess()", "Gives up spare room, and moves back into the chunk if it fits.", lambda b: b.trim_excess()),
    ("NativeArray<T> AsNativeArray()", "The same memory, as an array.", lambda this: this.as_array()),
    (f"NativeArray<T> ToNativeArray({ALLOCATOR})", "A copy, which structural changes leave alone.", copy_of),
    ("DynamicBuffer<U> Reinterpret<U>() where U : unmanaged", reinterpret.__doc__ or "", reinterpret),
):
    buffer.add(_signature, _summary, _call)


def _try_get(this: Any, entity: Entity, place: Any) -> bool:
    if entity not in this:
        return False
    store(place, this[entity])
    return True


@compiles_as(lambda this, entity: this._exists(entity))
def exists(this: Any, entity: Entity) -> bool:
    return data_of_lookup(this).store.entities.find(entity) >= 0


def _did_change(this: Any, entity: Entity, version: int) -> bool:
    data = data_of_lookup(this)
    data.store.apply_stamps()
    return bool(data.tables.versions[data.locate(entity, False)[0] >> ROW_BITS] > version)


class _EnabledBit:
    """An `EnabledRefRW` or `EnabledRefRO` that a lookup has given out."""

    __slots__ = ("_entity", "_lookup")
    _compilable = True

    def __init__(self, lookup: Any, entity: Entity) -> None:
        self._lookup, self._entity = lookup, entity

    @property
    def value(self) -> Any:
        return self._lookup.is_component_enabled(self._entity)

    @value.setter
    def value(self, enabled: bool) -> None:
        self._lookup.set_component_enabled(self._entity, enabled)


def _declare_lookup(name: str, noun: str, constraint: str, value: str) -> LibraryType:
    lookup = api.type(
        f"struct {name}<T> where T : unmanaged, {constraint}",
        f"Reaches one type of {noun.lower()} by entity, on the main thread or in a job.",
        python=lambda kind: ComponentLookup[kind],  # type: ignore[valid-type]
        handle=True,
    )
    updates = "In Unity a lookup that is kept has to be updated in each frame. Here it is always current."
    for signature, summary, call in (
        (f"bool Has{noun}(Entity entity)", "Whether the entity exists and has it.", lambda this, e: e in this),
        (f"bool TryGet{noun}(Entity entity, out {value} data)", "Gets it, if the entity has it.", _try_get),
        (
            f"bool Is{noun}Enabled(Entity entity)",
            "Whether its enabled bit is set.",
            lambda a, e: a.is_component_enabled(e),
        ),
        (
            f"void Set{noun}Enabled(Entity entity, bool value)",
            "Sets its enabled bit.",
            lambda this, entity, enabled: this.set_component_enabled(entity, enabled),
        ),
        ("bool EntityExists(Entity entity)", "Whether the entity has not been destroyed.", exists),
        ("bool DidChange(Entity entity, uint version)", "Whether its chunk was open to writing since.", _did_change),
        ("void Update(ref SystemState systemState)", updates, nothing),
        ("void Update(SystemBase system)", updates, nothing),
    ):
        lookup.add(signature, summary, call)
    for access in ("RW", "RO"):
        lookup.add(
            f"EnabledRef{access}<U> GetEnabledRef{access}<U>(Entity entity) where U : unmanaged, IEnableableComponent",
            "Points at its enabled bit.",
            lambda this, kind, entity: _EnabledBit(this, entity),
        )
    return lookup


buffers = _declare_lookup("BufferLookup", "Buffer", "IBufferElementData", "DynamicBuffer<T>")
buffers.add("DynamicBuffer<T> this[Entity entity] { get; }", "The entity's buffer.", operator.getitem)

components = _declare_lookup("ComponentLookup", "Component", "IComponentData", "T")
components.add(
    "T this[Entity entity] { get; set; }", "A copy of the component.", operator.getitem, set=operator.setitem
)
for _access in ("RW", "RO"):
    components.add(f"Ref{_access}<T> GetRef{_access}(Entity entity)", "Points at the component.", element_place)
    components.add(
        f"Ref{_access}<T> GetRef{_access}Optional(Entity entity)",
        "Points at the component, or is not valid if the entity lacks it.",
        lambda this, entity: element_place(this, entity) if entity in this else None,
    )
