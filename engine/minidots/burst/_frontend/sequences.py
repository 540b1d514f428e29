"""Native arrays and lists in compiled code. Each behaves as its class in `minidots._containers.sequences` does."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from minidots._containers.container import ADDRESS, CAPACITY, LENGTH
from minidots._containers.sequences import parallel_index_error
from minidots._errors import message
from minidots._types.layout import Layout

from .._ir.nodes import Access, Op, constant
from .flow import Flow
from .host import call_python
from .memory import coerce, load, read_only, store
from .numbers import integer, negate, within
from .values import NONE, Cursor, Handle, Range, Value

ZERO = constant("int", 0)


@dataclass(eq=False, repr=False)
class Elements(Handle):
    """Elements in a row. `region` names them for the optimiser, and `title` for people."""

    title: str
    region: str
    layout: Layout
    writes: bool

    is_sequence = True

    @property
    def name(self) -> str:
        return self.title

    def start(self, flow: Flow) -> Op:
        raise NotImplementedError

    def require_writable(self) -> None:
        if not self.writes:
            raise read_only(self.title, "RW")

    def address(self, flow: Flow, key: Value) -> Op:
        index, length, title = integer(flow, key, "An index"), self.length(flow), self.title

        def outside(_: object, index: int, length: int) -> Exception:
            return IndexError(message("index_outside", index=index, name=title, length=length))

        flow.check(within(flow, index, length), outside, index, length)
        return flow.builder.element(self.start(flow), index, self.layout.size)

    def item(self, flow: Flow, key: Value) -> Value:
        return load(flow, self.address(flow, key), self.layout, self.region)

    def assign_item(self, flow: Flow, key: Value, value: Value) -> None:
        self.require_writable()
        value = coerce(flow, value, self.layout, f"An element of {self.title}")
        store(flow, self.address(flow, key), self.layout, self.region, value)

    def iterate(self, flow: Flow) -> Range | Cursor:
        return Range(ZERO, self.length(flow), 1, partial(self.item, flow))


@dataclass(eq=False, repr=False)
class Array(Elements):
    pointer: Op
    count: Op
    own_index: Op | None  # In a parallel job that writes it, the one element that this call may touch.

    def start(self, flow: Flow) -> Op:
        return self.pointer

    def length(self, flow: Flow) -> Op:
        return self.count

    def address(self, flow: Flow, key: Value) -> Op:
        address, title = super().address(flow, key), self.title
        if self.own_index is not None:
            index = integer(flow, key, "An index")
            is_own = flow.pure("eq", "bool", index, self.own_index)
            flow.check(is_own, lambda _, *indices: parallel_index_error(title, *indices), index, self.own_index)
        return address


@dataclass(eq=False, repr=False)
class Growable(Elements):
    """What lists and dynamic buffers share. Adding is compiled; only growing calls Python."""

    header: Op

    def field(self, which: int) -> Access:
        """Where the header keeps the LENGTH, the CAPACITY or the ADDRESS."""
        return Access(f"{self.region}.header", 4 * which, "int", always_valid=True)

    def in_python(self, flow: Flow, action: Callable[..., object], *args: Value) -> None:
        """Calls `action(the Python object, *args)` at run time."""
        raise NotImplementedError

    def start(self, flow: Flow) -> Op:
        return flow.builder.load(self.header, self.field(ADDRESS))

    def length(self, flow: Flow) -> Op:
        return flow.builder.load(self.header, self.field(LENGTH))

    def get_capacity(self, flow: Flow) -> Op:
        return flow.builder.load(self.header, self.field(CAPACITY))

    def call_add(self, flow: Flow, value: Value) -> Value:
        self.require_writable()
        value, length = coerce(flow, value, self.layout, f"An element of {self.title}"), Growable.length(self, flow)

        def append() -> None:
            store(
                flow, flow.builder.element(self.start(flow), length, self.layout.size), self.layout, self.region, value
            )
            flow.builder.store(self.header, self.field(LENGTH), flow.builder.offset(length, 1))

        has_room = flow.pure("lt", "bool", length, self.get_capacity(flow))
        flow.branch(has_room, append, lambda: self.in_python(flow, lambda owner, new: owner.add(new), value))
        return NONE

    def call_remove_at_swap_back(self, flow: Flow, index: Value) -> Value:
        self.require_writable()
        address, last = self.address(flow, index), flow.builder.offset(self.length(flow), -1)
        store(flow, address, self.layout, self.region, self.item(flow, last))
        flow.builder.store(self.header, self.field(LENGTH), last)
        return NONE

    def call_clear(self, flow: Flow) -> Value:
        self.require_writable()
        self.length(flow)
        flow.builder.store(self.header, self.field(LENGTH), ZERO)
        return NONE


def require_readable(flow: Flow, adds_only: Op, place: Op) -> None:
    """A parallel writer's own `_check` raises the error."""
    flow.check(negate(flow, adds_only), lambda arguments, place: arguments[place]._check(False), place)


@dataclass(eq=False, repr=False)
class List(Growable):
    place: Op  # Among the run's arguments.
    adds_only: Op

    def in_python(self, flow: Flow, action: Callable[..., object], *args: Value) -> None:
        def act(arguments: list[Any], place: int, *values: Any) -> None:
            action(arguments[place], *values)

        call_python(flow, act, [self.place, *args])

    def length(self, flow: Flow) -> Op:
        require_readable(flow, self.adds_only, self.place)
        return super().length(flow)

    def call_resize(self, flow: Flow, length: Value) -> Value:
        self.require_writable()
        self.in_python(flow, lambda owner, count: owner.resize(count), integer(flow, length, "A length"))
        return NONE
