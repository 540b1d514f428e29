"""`@component`, and what the engine knows about each component type."""

import dataclasses
import itertools
import weakref
from collections.abc import Callable
from typing import Any, Literal, TypeVar, dataclass_transform, overload

from minidots._errors import message
from minidots._types.capacity import MAX_CAPACITY
from minidots._types.entity import Entity
from minidots._types.layout import Layout, layout_of, type_name
from minidots._types.structs import struct

T = TypeVar("T")
Kind = Literal["data", "tag", "shared", "buffer", "chunk", "managed"]

BUFFER_HEADER_SIZE = 16
_DEFAULT_BUFFER_BYTES = 128
_declarations = itertools.count()

# The newest type with each stable name, for reading what was written by another run of the program.
DECLARED: "weakref.WeakValueDictionary[str, ComponentType]" = weakref.WeakValueDictionary()


@dataclasses.dataclass(eq=False, repr=False)
class ComponentType:
    cls: type
    kind: Kind
    layout: Layout  # Of one value, one buffer element, or a managed component's index.
    enableable: bool
    cleanup: bool
    buffer_capacity: int
    max_chunk_capacity: int

    def __post_init__(self) -> None:
        self.name = self.cls.__name__
        self.order = next(_declarations)
        self.size = 0  # Bytes for each entity, in the chunk.
        if self.kind == "buffer":
            self.size = BUFFER_HEADER_SIZE + self.buffer_capacity * self.layout.size
        elif self.kind in ("data", "managed"):
            self.size = self.layout.size
        self.entity_offsets = self.layout.offsets_of(Entity)
        self.reference_classes: dict[bool, Any] = {}
        self.stable_name = f"{self.cls.__module__}.{self.cls.__qualname__} {self.kind} {self.layout.code}"
        DECLARED[self.stable_name] = self

    def __repr__(self) -> str:
        return self.name


def component_type(cls: object) -> ComponentType:
    found: ComponentType | None = getattr(cls, "_component", None)
    if found is None:
        if isinstance(cls, type):
            raise TypeError(message("not_a_component", name=cls.__name__))
        raise TypeError(f"Expected a component type, but got {type_name(cls)}.")
    if found.cls is not cls:
        raise TypeError(f"Expected the type {found.name} itself, but got {cls!r}.")
    return found


def type_and_value(item: object) -> tuple[ComponentType, Any]:
    """Splits `Health(100)` into its type and its value. For the bare type `Health`, the value is None."""
    if isinstance(item, type):
        return component_type(item), None
    value = item._load() if hasattr(item, "_load") else item
    if not hasattr(value, "_component"):
        raise TypeError(f"Expected a component or a component type, but got {item!r}.")
    return component_type(type(value)), value


@overload
def component(cls: type[T], /) -> type[T]: ...
@overload
def component(
    *,
    shared: bool = False,
    buffer: bool = False,
    chunk: bool = False,
    managed: bool = False,
    enableable: bool = False,
    cleanup: bool = False,
    capacity: int | None = None,
    max_chunk_capacity: int = MAX_CAPACITY,
) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform()
def component(
    cls: type | None = None,
    /,
    *,
    shared: bool = False,
    buffer: bool = False,
    chunk: bool = False,
    managed: bool = False,
    enableable: bool = False,
    cleanup: bool = False,
    capacity: int | None = None,
    max_chunk_capacity: int = MAX_CAPACITY,
) -> Any:
    """Declares a component type. One without fields is a tag. `capacity` is a buffer's room inside the chunk."""
    options: dict[Kind, bool] = {"shared": shared, "buffer": buffer, "chunk": chunk, "managed": managed}
    kinds = [kind for kind, chosen in options.items() if chosen]
    if len(kinds) > 1:
        raise TypeError(message("two_kinds", first=kinds[0], second=kinds[1]))
    if enableable and (shared or chunk or cleanup):
        raise TypeError(message("cannot_be_enableable"))
    if capacity is not None and (not buffer or capacity < 0):
        raise TypeError(message("bad_buffer_capacity"))
    if not 1 <= max_chunk_capacity <= MAX_CAPACITY:
        raise ValueError(message("bad_chunk_capacity", limit=MAX_CAPACITY, capacity=max_chunk_capacity))

    def declare(declared: type) -> type:
        made: Any = dataclasses.dataclass(declared) if managed else struct(declared)
        layout = layout_of(int if managed else made)
        kind: Kind = kinds[0] if kinds else "data" if layout.size else "tag"
        if buffer and not layout.size:
            raise TypeError(message("empty_buffer_element", element=made.__name__))
        room = 0 if not buffer else _DEFAULT_BUFFER_BYTES // layout.size if capacity is None else capacity
        made._component = ComponentType(made, kind, layout, enableable, cleanup, room, max_chunk_capacity)
        return made  # type: ignore[no-any-return]

    return declare if cls is None else declare(cls)


@component
class Prefab:
    """Marks a template for `instantiate`. Queries skip it unless they ask."""


@component
class Disabled:
    """Hides a whole entity from queries that do not ask for it."""


@component(enableable=True)
class Simulate:
    """Netcode turns this off on a ghost that must sit out the current tick. In Unity every entity has it."""


@component(buffer=True, capacity=1)
class LinkedEntityGroup:
    """Entities that are instantiated, destroyed and disabled together. The first element is the owner."""

    value: Entity


@component
class CleanupEntity:
    """Marks what is left of a destroyed entity until its last cleanup component is removed."""
