"""Structs as typed values: fitting a value to a layout, and moving it to and from memory."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from minidots._types.arithmetic import NUMBER_TYPES
from minidots._types.layout import FixedBytes, Layout
from minidots._types.scalars import Scalar

from .._ir.nodes import FLOATS, Access, Op, loaded_type
from .flow import Flow
from .numbers import convert
from .values import Handle, Maybe, Outside, Record, Refusal, Value, describe, parts_of

_BOXED = ("uint", "long", "ulong", "double")


def present(flow: Flow, value: Value) -> Value:
    """The value, ready to be used: checked if it may be None, and reached if it is a container from outside."""
    if type(value) is Maybe:
        flow.check(value.is_present, lambda _: AttributeError("'NoneType' object was used in place of a value."))
        value = value.value
    return flow.reach(value) if type(value) is Outside else value


def read_only(what: str, declaration: str) -> Refusal:
    return Refusal(
        f"{what[0].upper()}{what[1:]} is written through read-only access.",
        f"Declare it {declaration} if it has to change.",
        "read_only",
    )


def field_index(layout: Layout, name: str) -> int:
    for index, field in enumerate(layout.fields):
        if field.name == name:
            return index
    names = ", ".join(field.name for field in layout.fields)
    raise Refusal(f"{layout.name} has no field '{name}'.", f"Its fields are: {names}." if names else "It is a tag.")


def coerce(flow: Flow, value: Value, layout: Layout, role: str) -> Value:
    """`value` as a field or an element of this layout would hold it."""
    value = present(flow, value)
    if isinstance(value, Reference):
        value = value.load(flow)
    if isinstance(layout, Scalar):
        if isinstance(value, Op) and (layout.name != "bool" or value.type == "bool"):
            if value.type in FLOATS and not layout.is_float:
                raise Refusal(f"{role} holds a whole number, but is given a {value.type}.", "Convert it with int(...).")
            return convert(flow, value, layout.name)
    elif isinstance(value, Record) and (
        value.layout is layout or value.layout.code == layout.code == f"{layout.size}s"
    ):
        return value
    elif isinstance(value, tuple) and getattr(layout, "is_vector", False) and len(value) == len(layout.fields):
        pairs = zip(value, layout.fields, strict=True)
        return Record(layout, tuple([coerce(flow, part, field.layout, role) for part, field in pairs]))
    raise Refusal(f"{role} holds {layout.name}, but is given {describe(value)}.", f"Give it a {layout.name}.")


def replace_field(flow: Flow, record: Record, index: int, value: Value) -> Record:
    field = record.layout.fields[index]
    value = coerce(flow, value, field.layout, f"{record.layout.name}.{field.name}")
    return Record(record.layout, (*record.fields[:index], value, *record.fields[index + 1 :]))


def load(flow: Flow, address: Op, layout: Layout, region: str, offset: int = 0, *, always_valid: bool = False) -> Value:
    if isinstance(layout, Scalar):
        return flow.builder.load(address, Access(region, offset, layout.name, always_valid))
    fields = [
        load(flow, address, part, region, offset + at, always_valid=always_valid) for part, at in parts_of(layout)
    ]
    return Record(layout, tuple(fields))


def store(flow: Flow, address: Op, layout: Layout, region: str, value: Value, offset: int = 0) -> None:
    """`value` must have been coerced."""
    if isinstance(layout, Scalar):
        flow.builder.store(address, Access(region, offset, layout.name), value)
    else:
        for (part, at), field in zip(parts_of(layout), value.fields, strict=True):
            store(flow, address, part, region, field, offset + at)


def leaves(value: Value) -> list[Op]:
    """All the numbers in a value, in order."""
    if isinstance(value, Op):
        return [value]
    parts = value.fields if isinstance(value, Record) else value if isinstance(value, tuple) else ()
    return [leaf for part in parts for leaf in leaves(part)]


def leaf_types(layout: Layout) -> tuple[str, ...]:
    if isinstance(layout, Scalar):
        return (loaded_type(layout.name),)
    return tuple(type for part, _ in parts_of(layout) for type in leaf_types(part))


def from_leaves(layout: Layout, numbers: Iterator[Op]) -> Value:
    if isinstance(layout, Scalar):
        return next(numbers)
    return Record(layout, tuple([from_leaves(part, numbers) for part, _ in parts_of(layout)]))


def to_python(value: Value, numbers: Iterator[Any]) -> Any:
    """At run time: the Python object that `value` stood for, given what its leaves turned out to be."""
    if isinstance(value, Op):
        return NUMBER_TYPES[value.type](next(numbers)) if value.type in _BOXED else next(numbers)
    if isinstance(value, tuple):
        return tuple([to_python(part, numbers) for part in value])
    if not isinstance(value, Record):
        return value.value
    fields = [to_python(part, numbers) for part in value.fields]
    return bytes(fields) if isinstance(value.layout, FixedBytes) else tuple.__new__(value.layout.type, fields)


@dataclass(eq=False, repr=False)
class Reference(Handle):
    """`RO[T]` or `RW[T]`: a component in its chunk, or the field of one that lies at `offset`."""

    address: Op
    layout: Layout
    region: str
    writes: bool
    offset: int = 0

    @property
    def name(self) -> str:
        return f"a reference to {self.layout.name}"

    def load(self, flow: Flow) -> Value:
        return load(flow, self.address, self.layout, self.region, self.offset)

    def attribute(self, flow: Flow, name: str) -> Value:
        field = self.layout.fields[field_index(self.layout, name)]
        return load(flow, self.address, field.layout, self.region, self.offset + field.offset)

    def assign_attribute(self, flow: Flow, name: str, value: Value) -> None:
        field, role = self.layout.fields[field_index(self.layout, name)], f"{self.layout.name}.{name}"
        if not self.writes:
            raise read_only(role, f"RW[{self.layout.name}]")
        value = coerce(flow, value, field.layout, role)
        store(flow, self.address, field.layout, self.region, value, self.offset + field.offset)
