"""Entities, the kinds of component, and the types that name a component or point at one."""

from typing import Any, NamedTuple

import minidots as engine
from minidots import RO, RW, Entity
from minidots._types.capacity import MAX_CAPACITY
from minidots._types.components import ComponentType, component_type
from minidots._types.layout import layout_of
from minidots.values import Place, Record, load, make, store, zero

from ...binding.hierarchy import inherits, managed_part
from ...declarations import Namespace
from ...runtime.exceptions import ArgumentException, NotSupportedException
from ...runtime.types import info_of
from .._declaring import attribute, constant, itself

api = Namespace("Unity.Entities")

entity = api.type(
    "struct Entity : System.IEquatable<Entity>, System.IComparable<Entity>",
    "Names one entity. It holds no data itself.",
    python=Entity,
)
entity.field(
    "int Index", "The entity's place in the world's table. It is reused after the entity is destroyed.", "index"
)
entity.field("int Version", "Tells this entity from earlier ones that had its index.", "version")
entity.add("static Entity Null { get; }", "No entity. It is the default value.", constant(Entity.NULL))
entity.add("static bool operator ==(Entity lhs, Entity rhs)", "Whether both name one entity.", lambda a, b: a == b)
entity.add("static bool operator !=(Entity lhs, Entity rhs)", "Whether they differ.", lambda a, b: a != b)
entity.add("bool Equals(Entity entity)", "Whether both name one entity.", lambda a, b: a == b)
entity.add("int CompareTo(Entity other)", "Orders entities by their index.", lambda a, b: a.index - b.index)
entity.add("override int GetHashCode()", "The index.", lambda this: this.index)
entity.add("override string ToString()", "Such as `Entity(5:1)`.", lambda this: repr(this) if this else "Entity.Null")


def _number(symbol: Any, name: str) -> Any:
    uses = symbol.definition.attributes_named(name)
    return uses[0].arguments[0] if uses else None


def _declare(symbol: Any, cls: Any) -> Any:
    """Makes a program's struct or class into the kind of component that its interfaces name."""

    def has(name: str) -> bool:
        return inherits(symbol, f"Unity.Entities.{name}") is not None

    cls.__qualname__ = symbol.full_name  # A scene's file finds a type by this.
    is_buffer, is_shared, enableable = (
        has("IBufferElementData"),
        has("ISharedComponentData"),
        has("IEnableableComponent"),
    )
    cleanup = has("ICleanupComponentData") or has("ICleanupBufferElementData") or has("ICleanupSharedComponentData")
    most = _number(symbol, "MaximumChunkCapacity") or MAX_CAPACITY
    if symbol.is_value and not issubclass(cls, Record):
        return engine.component(
            shared=is_shared,
            buffer=is_buffer,
            enableable=enableable,
            cleanup=cleanup,
            capacity=_number(symbol, "InternalBufferCapacity") if is_buffer else None,
            max_chunk_capacity=most,
        )(cls)
    if symbol.is_value and (part := managed_part(symbol)):
        cls._holds = part
    elif not is_buffer and not is_shared:
        # A class, or a struct that holds a container: the chunk keeps an index into the world's table of objects.
        cls._component = ComponentType(cls, "managed", layout_of(int), enableable, cleanup, 0, most)
    return cls


def declare_object(cls: Any) -> None:
    """Makes a class of UnityEngine's a managed component, unless it is one."""
    if "_component" not in vars(cls):
        cls._component = ComponentType(cls, "managed", layout_of(int), False, False, 0, MAX_CAPACITY)


api.type("interface IQueryTypeParameter", "A type that `SystemAPI.Query` can ask for.")
api.type("interface IComponentData : IQueryTypeParameter", "Makes a type a component.", declare=_declare)
api.type("interface IBufferElementData", "Makes a struct the element of a `DynamicBuffer`.", declare=_declare)
api.type(
    "interface ISharedComponentData : IQueryTypeParameter",
    "A component whose value belongs to a whole chunk. Setting it moves the entity.",
    declare=_declare,
)
api.type("interface IEnableableComponent", "Gives a component a bit that hides it from queries, without moving it.")
for _kind in ("ComponentData", "BufferElementData", "SharedComponentData"):
    api.type(f"interface ICleanup{_kind} : I{_kind}", "A component that outlives its entity until it is removed.")

attribute(api, "InternalBufferCapacity", "How many of a buffer's elements fit in the chunk.", ["int capacity"])
attribute(api, "MaximumChunkCapacity", "The most entities with this component in a chunk.", ["int capacity"])

api.type("struct Prefab : IComponentData", "Marks a template for `Instantiate`. Queries skip it.", python=engine.Prefab)
api.type("struct Disabled : IComponentData", "Hides a whole entity from queries.", python=engine.Disabled)
api.type(
    "struct Simulate : IComponentData, IEnableableComponent",
    "Netcode disables this on a ghost that has to sit out the current tick.",
    python=engine.Simulate,
)
linked = api.type(
    "struct LinkedEntityGroup : IBufferElementData",
    "Entities that are instantiated, disabled and destroyed together. The first is the owner.",
    python=engine.LinkedEntityGroup,
)
linked.field("Entity Value", "One member of the group.", "value")
linked.add(
    "static implicit operator LinkedEntityGroup(Entity e)",
    "Wraps an entity.",
    lambda member: make(engine.LinkedEntityGroup, member),
)


def starts_as_zero(kind: Any) -> bool:
    """Whether the engine's new component is C#'s. A few of the engine's own have defaults, such as a scale of 1."""
    component = component_type(kind)
    return component.kind != "data" or bool(component.layout.default == zero(kind))


def blank(kind: Any) -> Any:
    """What to give the engine so that it adds a component whose fields are all zero."""
    return kind if starts_as_zero(kind) else zero(kind)


def chunk_twin(kind: Any) -> Any:
    """The engine's chunk component that has the fields of this one."""
    if "_chunk_twin" not in vars(kind):
        fields = {each.name: each.layout.type for each in layout_of(kind).fields}
        kind._chunk_twin = engine.component(chunk=True)(type(kind.__name__, (), {"__annotations__": fields}))
    return kind._chunk_twin


def is_boxed(kind: Any) -> bool:
    """Whether this is a struct that the engine keeps as a managed component, because it holds a container."""
    return issubclass(kind, Record)


def value_of(kind: Any, stored: Any) -> Any:
    """A boxed struct that was never set is stored as None."""
    return info_of(kind).default if stored is None and is_boxed(kind) else stored


class BoxedPlace(Place):
    """Stands in for a reference to a boxed struct."""

    def __init__(self, world: Any, owner: Entity, kind: Any) -> None:
        self._world, self._owner, self._kind = world, owner, kind

    def _load(self) -> Any:
        return value_of(self._kind, self._world.get(self._owner, self._kind))

    def _store(self, value: Any) -> None:
        self._world.set(self._owner, value)


for _name, _access, _summary in (
    ("RefRO", RO, "Points at a component in its chunk, for reading."),
    ("RefRW", RW, "Points at a component in its chunk, for reading and writing."),
):
    _header = f"readonly struct {_name}<T> : IQueryTypeParameter where T : struct, IComponentData"
    _reference = api.type(_header, _summary, python=_access.__getitem__, handle=True, complete=True)
    _reference.add("ref readonly T ValueRO { get; }", "The component, for reading.", itself)
    _reference.add("bool IsValid { get; }", "Whether it points at anything.", lambda this: this is not None)
    if _access is RW:
        _reference.add("ref T ValueRW { get; }", "The component itself, which can be assigned to.", itself)


def _set_bit(this: Any, enabled: bool) -> None:
    this.value = enabled


for _name, _access in (("EnabledRefRO", engine.EnabledRO), ("EnabledRefRW", engine.EnabledRW)):
    _header = f"readonly struct {_name}<T> : IQueryTypeParameter where T : unmanaged, IEnableableComponent"
    _summary = "Points at a component's enabled bit."
    _reference = api.type(_header, _summary, python=_access.__getitem__, handle=True, complete=True)  # type: ignore[index]
    _reference.add("bool ValueRO { get; }", "Whether the component is enabled.", lambda this: this.value)
    _reference.add("bool IsValid { get; }", "Whether it points at anything.", lambda this: this is not None)
    if _name == "EnabledRefRW":
        _summary = "Enables or disables the component."
        _reference.add("bool ValueRW { get; set; }", _summary, lambda this: this.value, set=_set_bit)


class TypeUse(NamedTuple):
    """C#'s `ComponentType`. `mode` is a `ComponentType.AccessMode`."""

    kind: Any
    mode: int = 0


READ_WRITE, READ_ONLY, EXCLUDE = range(3)

use = api.type(
    "struct ComponentType", "A component's type, and how it is used.", python=TypeUse, default=lambda: TypeUse(None)
)
use.type("enum AccessMode { ReadWrite, ReadOnly, Exclude }", "How a query uses a type.")
use.add(
    "ComponentType.AccessMode AccessModeType { get; set; }",
    "How it is used.",
    lambda this: this.mode,
    set=lambda place, mode: store(place, load(place)._replace(mode=mode)),
)
use.add(
    "ComponentType(System.Type type, ComponentType.AccessMode accessModeType = ComponentType.AccessMode.ReadWrite)",
    "Names a type.",
    lambda info, mode: TypeUse(info.python, mode),
)
use.add(
    "static implicit operator ComponentType(System.Type type)", "For reading and writing.", lambda t: TypeUse(t.python)
)
use.add("static bool operator ==(ComponentType lhs, ComponentType rhs)", "Compares both parts.", lambda a, b: a == b)
use.add("static bool operator !=(ComponentType lhs, ComponentType rhs)", "Compares both parts.", lambda a, b: a != b)
use.add("override string ToString()", "The type's name.", lambda this: this.kind.__name__)
use.add("bool IsZeroSized { get; }", "Whether it takes no room in a chunk.", lambda t: not component_type(t.kind).size)
use.add("bool IsEnableable { get; }", "Whether it has an enabled bit.", lambda t: component_type(t.kind).enableable)
use.add("bool IsBuffer { get; }", "Whether it is a buffer.", lambda t: component_type(t.kind).kind == "buffer")


def _declare_mode(name: str, mode: int, summary: str) -> None:
    use.add(f"static ComponentType {name}<T>()", summary, lambda kind: TypeUse(kind, mode))
    use.add(f"static ComponentType {name}(System.Type type)", summary, lambda info: TypeUse(info.python, mode))


_declare_mode("ReadWrite", READ_WRITE, "Names a type that is read and written.")
_declare_mode("ReadOnly", READ_ONLY, "Names a type that is only read.")
_declare_mode("Exclude", EXCLUDE, "Names a type that matching entities lack.")


def kinds_of(uses: Any) -> tuple[Any, ...]:
    return tuple([each.kind for each in uses])


type_set = api.type(
    "readonly struct ComponentTypeSet", "Several types, to add or remove in one move.", handle=True, default=tuple
)
for _count in range(1, 6):
    _parameters = ", ".join(f"ComponentType {name}" for name in "abcde"[:_count])
    type_set.add(f"ComponentTypeSet({_parameters})", "Lists the types.", lambda *uses: kinds_of(uses))
type_set.add("ComponentTypeSet(ComponentType[] types)", "Lists the types.", kinds_of)
type_set.add("int Length { get; }", "How many types it has.", len)


def require_stored(kind: Any) -> Any:
    """The type, unless it is a component that has no storage here."""
    if hasattr(kind, "_holds") and not inherits(kind.cs_type.symbol, "Unity.Entities.ISharedComponentData"):
        raise ArgumentException(
            f"{kind.__name__} has a field of type {kind._holds}, which is managed and so cannot lie in a chunk. "
            "Use a FixedString for text and a DynamicBuffer for a list, or make the component a class."
        )
    if not hasattr(kind, "_component") and is_boxed(kind):
        raise NotSupportedException(
            f"{kind.__name__} holds a container or an object. Here only an IComponentData can, "
            "and not a shared component or a buffer's element."
        )
    return kind
