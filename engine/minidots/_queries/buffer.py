"""Dynamic buffers. `_memory/heap.py` describes their memory."""

from collections.abc import Iterable, Iterator
from types import SimpleNamespace
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from minidots._errors import message
from minidots._memory.heap import BUFFER_HEADER, Heap, initial_bytes
from minidots._safety.guard import Guard, Guarded, read_only_error
from minidots._storage.lease import Lease
from minidots._types.components import ComponentType

T = TypeVar("T")


class DynamicBuffer(Guarded, Generic[T]):
    """One entity's list of elements. It is valid until a structural change other than creating entities."""

    __slots__ = ("_address", "_component", "_guard", "_heap", "_lease", "_writes")

    def __init__(
        self, heap: Heap, component: ComponentType, guard: Guard | None, writes: bool, lease: Lease, address: int
    ) -> None:
        self._heap, self._component, self._guard, self._writes = heap, component, guard, writes
        self._lease, self._address = lease, address

    def _for_job(self, writes: bool) -> "DynamicBuffer[T]":
        return DynamicBuffer(self._heap, self._component, None, writes and self._writes, self._lease, self._address)

    def _header(self, writes: bool = False) -> tuple[int, int, int]:
        """Makes the checks that every use needs, and returns the heap address, the length and the capacity."""
        name = self._component.name
        if writes and not self._writes:
            raise read_only_error(f"The buffer of {name}", f"RW[{name}]")
        if self._guard and self._guard.jobs:
            self._guard.check(writes)
        if self._lease.has_ended:
            self._lease = self._lease.renewed(f"The buffer of {name}")
        return BUFFER_HEADER.unpack_from(self._lease.memory, self._address)

    def _element(self, index: int, writes: bool = False) -> tuple[memoryview, int]:
        length = self._header(writes)[1]
        if not 0 <= index < length:
            raise IndexError(
                message("index_outside", index=index, name=f"the buffer of {self._component.name}", length=length)
            )
        memory, start, _ = self._heap.elements(self._lease.memory, self._address)
        return memory, start + index * self._component.layout.size

    def _grow(self, length: int) -> None:
        self._heap.grow(self._lease.memory, self._address, self._component, length)

    def _set_length(self, length: int) -> None:
        if length > self._header(True)[2]:
            self._grow(length)
        block, _, capacity = self._header()
        BUFFER_HEADER.pack_into(self._lease.memory, self._address, block, length, capacity)

    @property
    def capacity(self) -> int:
        return self._header()[2]

    @property
    def in_chunk(self) -> bool:
        """False once the elements have overflowed to the heap, where they stay until `trim_excess`."""
        return not self._header()[0]

    def __len__(self) -> int:
        return self._header()[1]

    def __getitem__(self, index: int) -> T:
        value: T = self._component.layout.read(*self._element(index))
        return value

    def __setitem__(self, index: int, value: T) -> None:
        self._component.layout.write(*self._element(index, True), value)

    def __iter__(self) -> Iterator[T]:
        index = 0
        while index < len(self):
            yield self[index]
            index += 1

    def add(self, value: T) -> None:
        value, length = self._component.layout.coerce(value), len(self)
        self._set_length(length + 1)
        self[length] = value

    def add_range(self, values: Iterable[T]) -> None:
        for value in list(values):
            self.add(value)

    def insert(self, index: int, value: T) -> None:
        """Moves the elements from `index` on up by one. An index equal to the length adds at the end."""
        value, length = self._component.layout.coerce(value), len(self)
        if index != length:
            self._element(index, True)
        self._set_length(length + 1)
        (memory, start), size = self._element(index), self._component.layout.size
        later = (length - index) * size
        memory[start + size : start + size + later] = memory[start : start + later]
        self[index] = value

    def resize(self, length: int) -> None:
        """New elements are zero."""
        before, size = self._header(True)[1], self._component.layout.size
        if length < 0:
            raise ValueError(message("negative_length", length=length))
        self._set_length(length)
        if length > before:
            memory, start = self._element(before)
            memory[start : start + (length - before) * size] = bytes((length - before) * size)

    def remove_at(self, index: int) -> None:
        """Keeps the order, by moving every later element."""
        memory, start = self._element(index, True)
        size, later = self._component.layout.size, len(self) - 1 - index
        memory[start : start + later * size] = memory[start + size : start + size + later * size]
        self._set_length(index + later)

    def remove_at_swap_back(self, index: int) -> None:
        """Moves only the last element, into the gap."""
        self._element(index, True)
        self[index] = self[len(self) - 1]
        self._set_length(len(self) - 1)

    def reserve(self, capacity: int) -> None:
        """Makes room for this many elements. The capacity never shrinks."""
        if capacity > self._header(True)[2]:
            self._grow(capacity)

    def as_array(self) -> "DynamicBuffer[T]":
        """The buffer itself, which can be indexed wherever an array is."""
        return self

    def clear(self) -> None:
        self._set_length(0)

    def trim_excess(self) -> None:
        length = self._header(True)[1]
        self._heap.resize(self._lease.memory, self._address, self._component, length)

    def to_numpy(self) -> NDArray[Any]:
        """A copy of the elements, as a structured array."""
        self._header()
        memory, start, length = self._heap.elements(self._lease.memory, self._address)
        layout = self._component.layout
        return np.frombuffer(bytearray(memory[start : start + length * layout.size]), layout.dtype)

    def __repr__(self) -> str:
        return f"DynamicBuffer({list(self)})"


def loose_buffer(component: ComponentType) -> DynamicBuffer[Any]:
    """An empty buffer that belongs to no entity, for elements that wait for a playback or for the end of a bake."""
    lease: Any = SimpleNamespace(memory=memoryview(bytearray(initial_bytes(component))), has_ended=False)
    return DynamicBuffer(Heap(), component, None, True, lease, 0)


def element_type_of(buffer: DynamicBuffer[Any]) -> ComponentType:
    return buffer._component


def address_of_buffer(buffer: DynamicBuffer[Any]) -> int:
    """Where its header is, for compiled code. It raises if a structural change has moved the buffer."""
    buffer._header()
    return buffer._lease.address + buffer._address


def grow_buffer(buffer: DynamicBuffer[Any], length: int) -> None:
    """Compiled code calls this when a buffer is full."""
    buffer._grow(length)
