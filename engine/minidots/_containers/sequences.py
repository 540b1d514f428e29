"""Native arrays and lists. Each keeps its elements in one `Block`."""

from collections.abc import Iterable, Iterator
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from minidots._containers.container import CAPACITY, LENGTH, Block, Container
from minidots._errors import SafetyError, message
from minidots._memory.allocator import Allocation, Allocator
from minidots._safety.guard import Guard
from minidots._types.columns import require_storable
from minidots._types.layout import Layout, layout_of

T = TypeVar("T")


def parallel_index_error(name: str, index: int, own: int) -> SafetyError:
    return SafetyError(message("not_own_index", index=index, name=name, own=own))


class _Sequence(Container, Generic[T]):
    def __init__(self, element: type[T], capacity: int, allocator: Allocator) -> None:
        self._block = Block(layout_of(element), capacity)
        self._own_index: int | None = None  # The only index that a parallel job may touch at the moment.
        super().__init__(f"{type(self).__name__}[{self._block.layout.name}]", allocator)

    def _blocks(self) -> tuple[Block, ...]:
        return (self._block,)

    def _check_index(self, index: int) -> None:
        length = self._block.numbers[LENGTH]
        if not 0 <= index < length:
            raise IndexError(message("index_outside", index=index, name=self._guard.name, length=length))
        if self._own_index is not None and index != self._own_index:
            raise parallel_index_error(self._guard.name, index, self._own_index)

    def __len__(self) -> int:
        self._check(False)
        return self._block.numbers[LENGTH]

    def __getitem__(self, index: int) -> T:
        self._check(False)
        self._check_index(index)
        value: T = self._block.get(index)
        return value

    def __setitem__(self, index: int, value: T) -> None:
        self._check(True)
        self._check_index(index)
        self._block.set(index, value)

    def __iter__(self) -> Iterator[T]:
        return (self[index] for index in range(len(self)))

    def view(self, *, writable: bool = False) -> NDArray[Any]:
        """The elements as a NumPy array, without a copy. The safety system checks this call, not later uses."""
        self._check(writable)
        array = self._block.view()
        array.flags.writeable = writable
        return array

    def __repr__(self) -> str:
        return f"<{self._guard.name} of length {self._block.numbers[LENGTH]}>"


class NativeArray(_Sequence[T]):
    """A fixed number of elements: that many zeros, or a copy of the given values."""

    def __init__(self, element: type[T], values: int | Iterable[Any], allocator: Allocator) -> None:
        listed = None if isinstance(values, int | np.integer) else values if hasattr(values, "__len__") else [*values]
        length: int = values if listed is None else len(listed)  # type: ignore[arg-type, assignment]
        super().__init__(element, int(length), allocator)
        self._block.numbers[LENGTH] = int(length)
        if isinstance(listed, np.ndarray):
            require_storable(self._guard.name, self._block.view(), listed)
            self._block.view()[...] = listed
        elif listed is not None:
            for index, value in enumerate(listed):
                self._block.set(index, value)

    def __len__(self) -> int:
        """The length never changes, so it may be read while a job writes."""
        if self._guard.gone:
            self._check(False)
        return self._block.numbers[LENGTH]


class NativeList(_Sequence[T]):
    """A list that doubles its capacity when it is full."""

    def __init__(self, element: type[T], allocator: Allocator, *, capacity: int = 16) -> None:
        super().__init__(element, capacity, allocator)

    @property
    def capacity(self) -> int:
        self._check(False, adding=True)
        return self._block.numbers[CAPACITY]

    def _grow(self, length: int) -> None:
        self._require_room(self._block)
        self._block.reserve(max(length, 2 * self._block.numbers[CAPACITY]))

    def add(self, value: T) -> None:
        self._check(True, adding=True)
        numbers = self._block.numbers
        if numbers[LENGTH] == numbers[CAPACITY]:
            self._grow(numbers[LENGTH] + 1)
        self._block.set(numbers[LENGTH], value)
        numbers[LENGTH] += 1

    def resize(self, length: int) -> None:
        """New elements are zero."""
        self._check(True)
        if length < 0:
            raise ValueError(message("negative_length", length=length))
        block = self._block
        if length > block.numbers[CAPACITY]:
            self._grow(length)
        block.bytes[block.numbers[LENGTH] * block.layout.size : length * block.layout.size] = 0
        block.numbers[LENGTH] = length

    def insert(self, index: int, value: T) -> None:
        """Moves the elements from `index` on up by one. An index equal to the length adds at the end."""
        block, length = self._block, len(self)
        if index != length:
            self._check_index(index)
        self.add(value)
        size = block.layout.size
        block.memory[(index + 1) * size : (length + 1) * size] = block.memory[index * size : length * size]
        block.set(index, value)

    def remove_at(self, index: int) -> None:
        """Keeps the order, by moving every later element."""
        self._check(True)
        self._check_index(index)
        block, size, length = self._block, self._block.layout.size, len(self)
        block.memory[index * size : (length - 1) * size] = block.memory[(index + 1) * size : length * size]
        block.numbers[LENGTH] -= 1

    def reserve(self, capacity: int) -> None:
        """Makes room for this many elements. The capacity never shrinks."""
        self._check(True)
        if capacity > self._block.numbers[CAPACITY]:
            self._grow(capacity)

    def as_array(self) -> NativeArray[T]:
        """The same elements, as a job's `NativeArray` parameter takes them. Its length follows the list's."""
        array: NativeArray[T] = object.__new__(NativeArray)
        vars(array).update(vars(self))
        return array

    def remove_at_swap_back(self, index: int) -> None:
        """Moves only the last element, into the gap."""
        self._check(True)
        self._check_index(index)
        self[index] = self[len(self) - 1]
        self._block.numbers[LENGTH] -= 1

    def clear(self) -> None:
        self._check(True)
        self._block.numbers[LENGTH] = 0

    def as_parallel_writer(self) -> Self:
        """What a parallel job needs in order to add. It cannot read, and it cannot grow the list."""
        return self._twin(_adds_only=True)


class NativeQueue(NativeList[T]):
    """First in, first out. It is a list, so taking an element out moves the others."""

    _inlined = ("enqueue", "peek", "dequeue")

    def enqueue(self, value: T) -> None:
        self.add(value)

    def peek(self) -> T:
        if len(self) == 0:
            raise IndexError(message("empty_queue"))
        return self[0]

    def dequeue(self) -> T:
        first = self.peek()
        self.remove_at(0)
        return first

    def _require_room(self, block: Block) -> None:
        """As in Unity, a queue grows even through its parallel writer. A job that adds runs on one thread."""


class NativeReference(NativeArray[T]):
    """One value, which is how a job hands back a result."""

    _inlined = ("value",)

    def __init__(self, element: type[T], allocator: Allocator) -> None:
        super().__init__(element, 1, allocator)

    @property
    def value(self) -> T:
        return self[0]

    @value.setter
    def value(self, value: T) -> None:
        self[0] = value


def array_over(layout: Layout, elements: NDArray[np.uint8], length: int, writes: bool) -> NativeArray[Any]:
    """An array whose elements lie in a chunk. Nothing was allocated, so there is nothing to dispose of."""
    array: NativeArray[Any] = object.__new__(NativeArray)
    guard, block = Guard(f"NativeArray[{layout.name}]"), Block(layout, 0)
    block.point_at(elements, length)
    allocation = Allocation(guard, Allocator.PERSISTENT, "a chunk")
    vars(array).update(
        _block=block, _own_index=None, _guard=guard, _allocation=allocation, _writes=writes, _in_job=True
    )
    return array


def restrict_to_index(array: NativeArray[Any], index: int) -> None:
    """From now on, a parallel job's twin of an array refuses every other index."""
    array._own_index = index
