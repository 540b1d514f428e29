"""Blob assets: immutable arrays outside any chunk, which many entities share through an 8-byte reference.

The reference is the address of a header of two 32-bit numbers: the address of the elements, and their number, or -1
after disposal. Headers are never freed, so that a stale reference is always caught.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from minidots._errors import SafetyError, message
from minidots._memory.linear import address_of, copied, zeros
from minidots._types.layout import Layout, layout_of
from minidots._types.scalars import ulong
from minidots._types.structs import struct

T = TypeVar("T")

_headers: dict[int, NDArray[np.int32]] = {}
_contents: dict[int, NDArray[np.uint8]] = {}


class Blob(Generic[T]):
    """`Blob[float]` is a field type. `Blob[float].create([...])` makes the asset, which lasts until `dispose`."""

    if TYPE_CHECKING:
        address: int
        _element: Layout
    else:

        def __class_getitem__(cls, element: Any) -> type:
            return cls if element is Any else _blob_type(element)

    @classmethod
    def create(cls, values: Iterable[T]) -> "Blob[T]":
        if cls is Blob:
            raise TypeError("Say what the blob holds, as in Blob[float].create([1.0, 2.0]).")
        listed, size = list(values), cls._element.size
        contents = zeros(len(listed) * size, np.uint8)
        for place, value in enumerate(listed):
            cls._element.write(contents.data, place * size, value)
        header = copied(np.array([address_of(contents), len(listed)], np.int64).astype(np.int32))
        address = address_of(header)
        _headers[address], _contents[address] = header, contents
        return cls(address)  # type: ignore[call-arg]

    @property
    def is_created(self) -> bool:
        return self.address in _contents

    def _memory(self) -> memoryview:
        if not self.is_created:
            raise SafetyError(message("blob_disposed" if self.address else "blob_null", name=type(self).__name__))
        return _contents[self.address].data

    @property
    def length(self) -> int:
        return len(self._memory()) // self._element.size

    def __getitem__(self, index: int) -> T:
        if not 0 <= index < self.length:
            raise IndexError(
                message("index_outside", index=index, name=f"the {type(self).__name__}", length=self.length)
            )
        value: T = self._element.read(self._memory(), index * self._element.size)
        return value

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[T]:
        return (self[index] for index in range(self.length))

    def __setitem__(self, index: int, value: T) -> None:
        raise SafetyError(message("blob_immutable"))

    def dispose(self) -> None:
        self._memory()
        _headers[self.address][1] = -1
        del _contents[self.address]


@cache
def _blob_type(element: Any) -> type:
    layout = layout_of(element)
    members = {name: member for name, member in vars(Blob).items() if not name.startswith("__")}
    members.update({name: vars(Blob)[name] for name in ("__getitem__", "__setitem__", "__len__", "__iter__")})
    members.update(__annotations__={"address": ulong}, _element=layout, __module__=__name__)
    made: Any = struct(type(f"Blob[{layout.name}]", (), members))
    made.address = property(lambda blob: tuple.__getitem__(blob, 0))  # Indexing now means the elements.
    return made  # type: ignore[no-any-return]


def blob_fields(layout: Layout, offset: int = 0) -> list[tuple[int, Any]]:
    """The offset and type of each blob reference inside."""
    if hasattr(layout.type, "_element"):
        return [(offset, layout.type)]
    return [found for field in layout.fields for found in blob_fields(field.layout, offset + field.offset)]


def blob_bytes(blob: Blob[Any]) -> bytes:
    return blob._memory().tobytes()
