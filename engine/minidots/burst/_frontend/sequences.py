"""Native arrays and lists in compiled code. Each behaves as its class in `minidots._containers.sequences` does."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from minidots._containers.container import ADDRESS, CAPACITY, LENGTH, grow, writer_read_error
from minidots._containers.sequences import parallel_index_error
from minidots._errors import message
from minidots._types.layout import Layout, layout_of

from .._ir.nodes import TRUE, Access, Op, constant, zero
from .flow import Flow, Label
from .memory import coerce, from_leaves, leaf_types, load, read_only, store
from .numbers import integer, negate, within
from .values import NONE, Cursor, Handle, Range, Refusal, Static, Value

ZERO = constant("int", 0)


def each(flow: Any, start: Op, stop: Op, body: Callable[[Op], object], step: int = 1) -> None:
    """A counted loop that the source does not have, and that therefore gets no remark."""

    def once(again: Label) -> None:
        again.op.location = None
        body(again.op.params[0])

    flow.loop(Range(start, stop, step), set(), once)


def require_length(flow: Flow, length: Op) -> None:
    def negative(_: object, length: int) -> Exception:
        return ValueError(message("negative_length", length=length))

    flow.check(flow.pure("le", "bool", ZERO, length), negative, length)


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

    def require_created(self, flow: Flow) -> None:
        """Only a temporary container can be disposed of while a job runs."""

    def get_is_created(self, flow: Flow) -> Op:
        return TRUE

    def call__element_type(self, flow: Flow) -> Value:
        return Static(self.layout.type)

    def call__reinterpret(self, flow: Flow, kind: Value) -> Value:
        """The optimiser tells fields apart by their offsets, and reuses what was stored, so those have to agree."""
        layout = layout_of(kind.value)
        if layout.code != self.layout.code:
            raise Refusal(f"{layout.name} has other fields than {self.layout.name}.", "Use a type with the same ones.")
        return replace(self, layout=layout)

    def call__part(self, flow: Flow, start: Op, length: Op) -> Value:
        """Some of the same elements. The caller has checked that they are there."""
        first = flow.builder.element(self.start(flow), start, self.layout.size)
        if getattr(self, "own_index", None) is not None:
            raise Refusal(f"A parallel job may touch only its own element of {self.title}.", "Use that.", "read_only")
        return Array(self.title, self.region, self.layout, self.writes, first, length, None)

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

    def clear_range(self, flow: Flow, start: Op, stop: Op) -> None:
        first, layout = self.start(flow), self.layout
        zeros = from_leaves(layout, map(zero, leaf_types(layout)))

        def clear(index: Op) -> None:
            store(flow, flow.builder.element(first, index, layout.size), layout, self.region, zeros)

        each(flow, start, stop, clear)


@dataclass(eq=False, repr=False)
class Array(Elements):
    pointer: Op
    count: Op
    own_index: Op | None  # In a parallel job that writes it, the one element that this call may touch.

    def start(self, flow: Flow) -> Op:
        return self.pointer

    def length(self, flow: Flow) -> Op:
        self.require_created(flow)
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
    """What lists and dynamic buffers share. Only growing one that the job was given calls Python."""

    header: Op

    def field(self, which: int) -> Access:
        """Where the header keeps the LENGTH, the CAPACITY or the ADDRESS."""
        return Access(f"{self.region}.header", 4 * which, "int", always_valid=True)

    def grow(self, flow: Flow, length: Op) -> None:
        """Raises the capacity to at least this."""
        raise NotImplementedError

    def start(self, flow: Flow) -> Op:
        return flow.builder.load(self.header, self.field(ADDRESS))

    def length(self, flow: Flow) -> Op:
        self.require_created(flow)
        return flow.builder.load(self.header, self.field(LENGTH))

    def get_capacity(self, flow: Flow) -> Op:
        self.require_created(flow)
        return flow.builder.load(self.header, self.field(CAPACITY))

    def _set_length(self, flow: Flow, length: Op) -> None:
        flow.when(flow.pure("lt", "bool", self.get_capacity(flow), length), lambda: self.grow(flow, length))
        flow.builder.store(self.header, self.field(LENGTH), length)

    def _put(self, flow: Flow, index: Op, value: Value) -> None:
        store(flow, flow.builder.element(self.start(flow), index, self.layout.size), self.layout, self.region, value)

    def _shift(self, flow: Flow, start: Op, stop: Op, step: int) -> None:
        """Each element from `start` up or down to `stop` takes the value of the next."""
        builder, first, layout = flow.builder, self.start(flow), self.layout

        def take_next(index: Op) -> None:
            value = load(flow, builder.element(first, builder.offset(index, step), layout.size), layout, self.region)
            store(flow, builder.element(first, index, layout.size), layout, self.region, value)

        each(flow, start, stop, take_next, step)

    def call_add(self, flow: Flow, value: Value) -> Value:
        self.require_writable()
        value, length = coerce(flow, value, self.layout, f"An element of {self.title}"), Growable.length(self, flow)
        self._set_length(flow, flow.builder.offset(length, 1))
        self._put(flow, length, value)
        return NONE

    def call_insert(self, flow: Flow, index: Value, value: Value) -> Value:
        self.require_writable()
        value, length = coerce(flow, value, self.layout, f"An element of {self.title}"), self.length(flow)
        place = integer(flow, index, "An index")
        flow.when(flow.pure("ne", "bool", place, length), lambda: self.address(flow, place))
        self._set_length(flow, flow.builder.offset(length, 1))
        self._shift(flow, length, place, -1)
        self._put(flow, place, value)
        return NONE

    def call_resize(self, flow: Flow, length: Value) -> Value:
        self.require_writable()
        before, after = self.length(flow), integer(flow, length, "A length")
        require_length(flow, after)
        self._set_length(flow, after)
        self.clear_range(flow, before, after)
        return NONE

    def call_remove_at(self, flow: Flow, index: Value) -> Value:
        self.require_writable()
        self.address(flow, index)
        last = flow.builder.offset(self.length(flow), -1)
        self._shift(flow, integer(flow, index, "An index"), last, 1)
        flow.builder.store(self.header, self.field(LENGTH), last)
        return NONE

    def call_remove_at_swap_back(self, flow: Flow, index: Value) -> Value:
        self.require_writable()
        address, last = self.address(flow, index), flow.builder.offset(self.length(flow), -1)
        store(flow, address, self.layout, self.region, self.item(flow, last))
        flow.builder.store(self.header, self.field(LENGTH), last)
        return NONE

    def call_reserve(self, flow: Flow, capacity: Value) -> Value:
        self.require_writable()
        wanted = integer(flow, capacity, "A capacity")
        flow.when(flow.pure("lt", "bool", self.get_capacity(flow), wanted), lambda: self.grow(flow, wanted))
        return NONE

    def call_as_array(self, flow: Flow) -> Value:
        return self

    def call_clear(self, flow: Flow) -> Value:
        self.require_writable()
        self.length(flow)
        flow.builder.store(self.header, self.field(LENGTH), ZERO)
        return NONE


def require_readable(flow: Flow, adds_only: Op, place: Op) -> None:
    """A parallel writer's own `_check` raises the error."""
    flow.check(negate(flow, adds_only), lambda arguments, place: writer_read_error(arguments[place]), place)


@dataclass(eq=False, repr=False)
class List(Growable):
    place: Op  # Among the run's arguments.
    adds_only: Op

    def grow(self, flow: Flow, length: Op) -> None:
        flow.host(lambda arguments, place, length: grow(arguments[place], length), [self.place, length])

    def length(self, flow: Flow) -> Op:
        require_readable(flow, self.adds_only, self.place)
        return super().length(flow)
