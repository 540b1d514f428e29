"""What all native containers share."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from minidots._errors import SafetyError, message
from minidots._memory.allocator import Allocator, allocate, free
from minidots._memory.linear import address_of, zeros
from minidots._safety.guard import Guard, Guarded, read_only_error, undeclared_error
from minidots._safety.handle import JobHandle, Running
from minidots._types.layout import Layout

LENGTH, CAPACITY, ADDRESS = range(3)


class Block:
    """Elements in a row, and a header of three 32-bit numbers for compiled code: length, capacity and address."""

    __slots__ = ("bytes", "header", "header_address", "layout", "memory", "numbers")

    def __init__(self, layout: Layout, capacity: int) -> None:
        if not layout.size:
            raise TypeError(message("empty_element", element=layout.name))
        if capacity < 0:
            raise ValueError(message("negative_length", length=capacity))
        self.layout = layout
        self.header: NDArray[np.int32] = zeros(3, np.int32)
        self.header_address, self.numbers = address_of(self.header), self.header.data
        self.bytes: NDArray[np.uint8] = np.zeros(0, np.uint8)
        self.reserve(capacity)

    def point_at(self, elements: NDArray[np.uint8], length: int) -> None:
        """Makes the block stand for elements that belong to something else."""
        self.bytes, self.memory = elements, elements.data
        self.numbers[LENGTH] = self.numbers[CAPACITY] = length
        self.header.view(np.uint32)[ADDRESS] = address_of(elements) & 0xFFFFFFFF

    def reserve(self, capacity: int) -> None:
        # The spare bytes let a SIMD load that starts on the last element stay inside the block.
        moved = zeros(capacity * self.layout.size + 16, np.uint8)
        used = self.numbers[LENGTH] * self.layout.size
        moved[:used] = self.bytes[:used]
        self.bytes, self.memory = moved, moved.data
        self.numbers[CAPACITY] = capacity
        self.header.view(np.uint32)[ADDRESS] = address_of(moved) & 0xFFFFFFFF

    def get(self, index: int) -> Any:
        return self.layout.read(self.memory, index * self.layout.size)

    def set(self, index: int, value: Any) -> None:
        self.layout.write(self.memory, index * self.layout.size, value)

    def view(self) -> NDArray[Any]:
        return np.frombuffer(self.memory, self.layout.dtype, self.numbers[LENGTH])


class Container(Guarded):
    """A job is given a twin of the container: the same memory, with the job's permissions."""

    def __init__(self, name: str, allocator: Allocator) -> None:
        self._guard = Guard(name)
        self._allocation = allocate(self._guard, allocator)
        self._in_job = False

    def _twin(self, **changes: object) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), **changes)
        return twin

    def _for_job(self, writes: bool) -> Self:
        return self._twin(_writes=writes, _in_job=True)

    def _check(self, writes: bool, *, adding: bool = False) -> None:
        if writes and not self._writes:
            raise read_only_error(self._guard.name, "RW")
        if self._adds_only and not adding:
            raise writer_read_error(self)
        if not self._in_job and (self._guard.jobs or self._guard.gone or Running.job):
            if Running.job and self._allocation.allocator is not Allocator.TEMP:
                raise undeclared_error(f"a {self._guard.name}")
            self._guard.check(writes)

    def _blocks(self) -> tuple[Block, ...]:
        raise NotImplementedError

    def _grow(self, length: int) -> None:
        raise NotImplementedError

    def _require_room(self, block: Block) -> None:
        if self._adds_only:
            raise SafetyError(message("writer_is_full", name=self._guard.name, capacity=block.numbers[CAPACITY]))

    @property
    def is_created(self) -> bool:
        return not self._guard.gone

    def dispose(self, after: JobHandle | None = None) -> JobHandle:
        """Frees the memory now or, given the handle of the last job that uses it, once that job is done."""
        if self._in_job:
            raise Running.refuse(f"dispose of {self._guard.name}", message("remedy_dispose_later"))
        if after is None:
            self._guard.check(True, "dispose of")
        else:
            self._guard.check_job("dispose", True, after)
        free(self._allocation)
        return after or JobHandle()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if error is None:
            self.dispose()
        else:
            free(self._allocation)  # A safety error about disposing would hide the one that is on its way.


def blocks_of(container: Container) -> tuple[Block, ...]:
    """A container's memory: one block for an array or a list. A map has its keys, values, links and buckets."""
    return container._blocks()


def allocator_of(container: Container) -> Allocator:
    return container._allocation.allocator


def grow(container: Container, length: int = 0) -> None:
    """Makes more room, for at least `length` elements. Compiled code calls this when a container is full."""
    container._grow(length)


def writer_read_error(container: Container) -> SafetyError:
    return SafetyError(message("writer_only_adds", name=container._guard.name))
