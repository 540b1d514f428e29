"""`minidots.values` in compiled code: places, and building structs without their constructors.

A place costs nothing at run time. A `Cell` is one of the flow's variables, and a field of a component is an offset.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from minidots import values
from minidots._types.structs import Struct

from .memory import Reference, coerce, field_index, present, read_only, replace_field
from .memory import store as store_memory
from .operations import Operations
from .values import NONE, Bundle, Handle, Instance, Record, Refusal, Static, Value, describe, known, lift


@dataclass(eq=False, repr=False)
class _Derived(Handle):
    """A place inside something else."""

    owner: Value
    holds_places = True

    @property
    def name(self) -> str:
        return "a `ref` variable"


@dataclass(eq=False, repr=False)
class _Field(_Derived):
    path: tuple[str, ...]


@dataclass(eq=False, repr=False)
class Element(_Derived):
    key: Value


@dataclass(eq=False, repr=False)
class _Attribute(_Derived):
    attribute_name: str


def _names(path: Sequence[Value]) -> tuple[str, ...]:
    return tuple([known(name, str, "A field's name must be a string") for name in path])


def _narrowed(reference: Reference, path: Sequence[str]) -> Reference:
    """The reference to one field, so that the rest of the component is neither loaded nor stored."""
    for name in path:
        field = reference.layout.fields[field_index(reference.layout, name)]
        reference = replace(reference, layout=field.layout, offset=reference.offset + field.offset)
    return reference


def _read(flow: Operations, place: Value, path: tuple[str, ...]) -> Value:
    place = present(flow, place)
    if isinstance(place, _Field):
        return _read(flow, place.owner, place.path + path)
    if isinstance(place, Reference):
        return _narrowed(place, path).load(flow)
    if isinstance(place, Instance) and place.cls is values.Cell:
        value = flow.attribute(place, "value")
    elif isinstance(place, Element):
        value = flow.item(place.owner, place.key)
    elif isinstance(place, _Attribute):
        value = flow.attribute(place.owner, place.attribute_name)
    else:
        value = flow.call(flow.attribute(place, "_load"), [])
    for name in path:
        value = flow.attribute(value, name)
    return value


def changed(flow: Operations, whole: Value, path: Sequence[str], value: Value) -> Value:
    """A copy of a struct with the field at the end of `path` replaced."""
    whole, name = present(flow, whole), path[0]
    if len(path) > 1:
        value = changed(flow, flow.attribute(whole, name), path[1:], value)
    if isinstance(whole, Record):
        return replace_field(flow, whole, field_index(whole.layout, name), value)
    if isinstance(whole, Bundle) and name in whole.names:
        at = whole.names.index(name)
        return Bundle(whole.cls, (*whole.fields[:at], value, *whole.fields[at + 1 :]))
    raise Refusal(f"This is {describe(whole)}, which has no field '{name}'.", "Check the name and the type.")


def _write(flow: Operations, place: Value, value: Value, path: tuple[str, ...]) -> None:
    place = present(flow, place)
    if isinstance(place, _Field):
        _write(flow, place.owner, value, place.path + path)
    elif isinstance(place, Reference):
        part, role = _narrowed(place, path), ".".join((place.layout.name, *path))
        if not place.writes:
            raise read_only(role, f"RW[{place.layout.name}]")
        store_memory(flow, part.address, part.layout, part.region, coerce(flow, value, part.layout, role), part.offset)
    elif path:
        _write(flow, place, changed(flow, _read(flow, place, ()), path, value), ())
    elif isinstance(place, Instance) and place.cls is values.Cell:
        flow.set_attribute(place, "value", value)
    elif isinstance(place, Element):
        flow.set_item(place.owner, place.key, value)
    elif isinstance(place, _Attribute):
        flow.set_attribute(place.owner, place.attribute_name, value)
    else:
        flow.call(flow.attribute(place, "_store"), [value])


def _store(flow: Operations, place: Value, value: Value, *path: Value) -> Value:
    _write(flow, place, value, _names(path))
    return NONE


def cell(flow: Operations, value: Value) -> Instance:
    made = flow.new_instance(values.Cell)
    flow.variables[made, "value"] = value
    return made


def field_place(flow: Operations, place: Value, *path: Value) -> Value:
    if isinstance(place, Reference):
        return _narrowed(place, _names(path))
    return _Field(place, _names(path)) if path else place


def _element_place(flow: Operations, container: Value, key: Value) -> Value:
    container = present(flow, container)
    flow.item(container, key)  # For its checks. The loads are dropped unless they are used.
    return Element(container, key)


def _make(flow: Operations, kind: Value, *fields: Value) -> Value:
    cls = known(kind, type, "make() needs a struct type")
    if issubclass(cls, Struct):
        return flow.build(cls._layout, fields, {})
    return Bundle(cls, fields) if issubclass(cls, values.Record) else tuple(fields)


def _zero(flow: Operations, kind: Value) -> Value:
    if not isinstance(kind, Static):
        raise Refusal(f"zero() needs a type, but is given {describe(kind)}.", "Check its arguments.")
    return lift(values.zero(kind.value), "zero")


PLACE_FUNCTIONS: dict[Any, Callable[..., Value]] = {
    values.Cell: cell,
    values.load: lambda flow, place, *path: _read(flow, place, _names(path)),
    values.store: _store,
    values.field_place: field_place,
    values.element_place: _element_place,
    values.attribute_place: lambda flow, owner, name: _Attribute(owner, *_names([name])),
    values.make: _make,
    values.with_field: lambda flow, whole, name, value: changed(flow, whole, _names([name]), value),
    values.zero: _zero,
}
