"""Builds and changes struct values. They are immutable, so a copy costs nothing and a change makes a new value."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Any, ClassVar, TypeVar

from minidots._types.arithmetic import exact
from minidots._types.layout import layout_of
from minidots._types.structs import StructLayout

T = TypeVar("T")

_new: Any = tuple.__new__
_fields_of: Any = tuple.__iter__  # A blob's own iteration gives its elements.


class Record(tuple[Any, ...]):
    """The base of structs that have no layout, because a field holds a container or another object."""

    __slots__ = ()
    __match_args__: ClassVar[tuple[str, ...]] = ()

    def __new__(cls, *fields: Any) -> "Record":
        if len(fields) != len(cls.__match_args__):
            raise TypeError(f"{cls.__name__} has {len(cls.__match_args__)} fields, but got {len(fields)} values.")
        return tuple.__new__(cls, fields)

    def __bool__(self) -> bool:
        return True

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={value!r}" for name, value in zip(self.__match_args__, self, strict=True))
        return f"{type(self).__name__}({shown})"


def record(name: str, field_names: Iterable[str]) -> Any:
    """Makes a subclass of `Record` whose fields are read as attributes."""
    names = tuple(field_names)
    readers = {field: property(itemgetter(position)) for position, field in enumerate(names)}
    return type(name, (Record,), {**readers, "__slots__": (), "__match_args__": names})


@exact
def make(cls: type[T], *fields: Any) -> T:
    """A struct or a record with these fields. They are not checked or rounded, and the class's `__new__` is not run."""
    return _new(cls, fields)  # type: ignore[no-any-return]


@exact
def with_field(value: Any, name: str, new: Any) -> Any:
    """A copy of a struct or a record with one field changed. Like `make`, it takes the new value as it is."""
    fields = [*_fields_of(value)]
    fields[value.__match_args__.index(name)] = new
    return _new(type(value), fields)


@exact
def zero(kind: type[T]) -> T:
    """The value of a number or struct type whose bytes are all zero, whatever defaults its fields declare."""
    layout = layout_of(kind)
    return layout.zero if isinstance(layout, StructLayout) else layout.default  # type: ignore[return-value]
