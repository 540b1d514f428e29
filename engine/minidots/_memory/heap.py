"""What chunks refer to but do not hold: buffers that outgrew their chunk, and managed components.

A buffer's 16-byte header is the address of its heap block (8 bytes; 0 while the elements follow the header in the
chunk), then its length and its capacity (4 bytes each). A managed component is an index into a list; 0 is None.
"""

import copy
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minidots._memory.linear import address_of, copied, zeros
from minidots._types.components import BUFFER_HEADER_SIZE, ComponentType

BUFFER_HEADER = struct.Struct("<Qii")
_INDEX = struct.Struct("<i")
_SMALLEST_HEAP_CAPACITY = 8

Contents = dict[ComponentType, bytes]
"""The bytes with which new components start."""


def initial_bytes(component: ComponentType, value: Any = None) -> bytes:
    """A new component as it lies in the chunk: the value, or else the type's defaults."""
    raw = bytearray(component.size)
    if component.kind == "buffer":
        BUFFER_HEADER.pack_into(raw, 0, 0, 0, component.buffer_capacity)
    elif component.kind == "data":
        component.layout.write(raw, 0, component.layout.default if value is None else value)
    return bytes(raw)


class Heap:
    def __init__(self) -> None:
        self.blocks: dict[int, NDArray[np.uint8]] = {}
        self.objects: list[Any] = [None]
        self._free_objects: list[int] = []

    def elements(self, memory: memoryview, address: int) -> tuple[memoryview, int, int]:
        """Where a buffer's elements start, and how many there are."""
        block, length, _ = BUFFER_HEADER.unpack_from(memory, address)
        return (self.blocks[block].data, 0, length) if block else (memory, address + BUFFER_HEADER_SIZE, length)

    def resize(self, memory: memoryview, address: int, component: ComponentType, capacity: int) -> None:
        """Moves all of a buffer's elements to a block of that capacity, or back into the chunk if that has as much."""
        source, start, length = self.elements(memory, address)
        contents = bytes(source[start : start + length * component.layout.size])
        self.release(memory, address, component)
        pointer = 0
        if capacity > component.buffer_capacity:
            block = zeros(capacity * component.layout.size, np.uint8)
            pointer = address_of(block)
            self.blocks[pointer] = block
        BUFFER_HEADER.pack_into(memory, address, pointer, length, max(capacity, component.buffer_capacity))
        target, start, _ = self.elements(memory, address)
        target[start : start + len(contents)] = contents

    def grow(self, memory: memoryview, address: int, component: ComponentType, length: int = 0) -> None:
        """Doubles a buffer's capacity, or raises it to `length` if that is more."""
        capacity = BUFFER_HEADER.unpack_from(memory, address)[2]
        self.resize(memory, address, component, max(length, 2 * capacity, _SMALLEST_HEAP_CAPACITY))

    def get_object(self, memory: memoryview, address: int) -> Any:
        return self.objects[_INDEX.unpack_from(memory, address)[0]]

    def set_object(self, memory: memoryview, address: int, value: Any) -> None:
        (index,) = _INDEX.unpack_from(memory, address)
        if not index:
            if not self._free_objects:
                self._free_objects.append(len(self.objects))
                self.objects.append(None)
            index = self._free_objects.pop()
            _INDEX.pack_into(memory, address, index)
        self.objects[index] = value

    def release(self, memory: memoryview, address: int, component: ComponentType) -> None:
        if component.kind == "buffer":
            self.blocks.pop(BUFFER_HEADER.unpack_from(memory, address)[0], None)
        elif index := _INDEX.unpack_from(memory, address)[0]:
            self.objects[index] = None
            self._free_objects.append(index)

    def unshare(self, memory: memoryview, address: int, component: ComponentType) -> None:
        """Gives a byte-for-byte copy of a component its own heap block or object."""
        if component.kind == "buffer":
            pointer, length, capacity = BUFFER_HEADER.unpack_from(memory, address)
            if pointer:
                block = copied(self.blocks[pointer])
                pointer = address_of(block)
                self.blocks[pointer] = block
                BUFFER_HEADER.pack_into(memory, address, pointer, length, capacity)
        elif (value := self.get_object(memory, address)) is not None:
            _INDEX.pack_into(memory, address, 0)
            self.set_object(memory, address, copy.copy(value))
