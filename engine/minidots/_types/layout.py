"""How a value lies in memory. Scalars, structs and fixed byte arrays each have a `Layout`."""

import enum
import typing
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from minidots._errors import message

Reader = Callable[[Any, int], Any]
Writer = Callable[[Any, int, Any], None]

SCALARS: dict[object, "Layout"] = {}


@dataclass(frozen=True)
class Field:
    name: str
    layout: "Layout"
    offset: int
    default: Any


class Layout:
    """The size and alignment that C# gives a type, and the way to and from its bytes."""

    name: str
    type: Any
    size: int
    align: int
    code: str  # In the notation of the `struct` module, padding included.
    dtype: np.dtype[Any]
    default: Any
    fields: tuple[Field, ...] = ()

    # `read(memory, address)` and `write(memory, address, value)` are attributes, so that callers can keep them.
    read: Reader
    write: Writer

    def coerce(self, value: Any) -> Any:
        """The value as it would come back from memory: rounded, wrapped, or refused with a TypeError."""
        raise NotImplementedError

    def leaves(self, offset: int = 0) -> list[tuple[int, "Layout"]]:
        """Every scalar inside, with its offset, in declaration order."""
        if not self.fields:
            return [(offset, self)] if self.size else []
        return [leaf for field in self.fields for leaf in field.layout.leaves(offset + field.offset)]

    def offsets_of(self, kind: object, offset: int = 0) -> list[int]:
        """Where values of one type, such as `Entity`, lie inside."""
        if self.type is kind:
            return [offset]
        return [found for field in self.fields for found in field.layout.offsets_of(kind, offset + field.offset)]

    def no_field(self, name: str) -> str:
        fields = ", ".join(field.name for field in self.fields)
        return f"{self.name} has no field '{name}'. " + (f"Its fields are: {fields}." if fields else "It is a tag.")

    def __repr__(self) -> str:
        return f"<layout of {self.name}, {self.size} B>"


class FixedBytes(Layout):
    """`Annotated[bytes, 200]`, which C# writes `fixed byte Data[200]`."""

    def __init__(self, size: int) -> None:
        self.name, self.type, self.size, self.align = f"bytes[{size}]", bytes, size, 1
        self.code, self.dtype, self.default = f"{size}s", np.dtype((np.uint8, (size,))), bytes(size)
        self.read = lambda memory, address: bytes(memory[address : address + size])
        self.write = self._write

    def _write(self, memory: Any, address: int, value: Any) -> None:
        memory[address : address + self.size] = self.coerce(value)

    def coerce(self, value: Any) -> bytes:
        if not isinstance(value, bytes | bytearray) or len(value) > self.size:
            raise TypeError(f"Expected at most {self.size} bytes, but got {value!r}.")
        return bytes(value).ljust(self.size, b"\0")


def find_layout(annotation: object) -> Layout | None:
    """The layout of an unmanaged type, or None for any other annotation."""
    if isinstance(annotation, type):
        if issubclass(annotation, enum.IntEnum | enum.IntFlag):
            return SCALARS[int]
        return SCALARS.get(annotation) or getattr(annotation, "_layout", None)
    match typing.get_args(annotation):
        case (kind, int(size)) if kind is bytes and size > 0:
            return FixedBytes(size)
    return None


def layout_of(annotation: object) -> Layout:
    layout = find_layout(annotation)
    if layout is None:
        raise TypeError(message("no_layout", name=type_name(annotation)))
    return layout


def size_of(kind: object) -> int:
    """The size in bytes that C# gives a number or a struct, padding included. A tag's is 0."""
    return layout_of(kind).size


def type_name(annotation: object) -> str:
    return annotation.__name__ if isinstance(annotation, type) else repr(annotation)
