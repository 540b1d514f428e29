"""Dynamic buffers and blob assets in compiled code. `_memory/heap.py` and `_containers/blob.py` give the layouts."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from minidots._containers.container import ADDRESS, CAPACITY, LENGTH
from minidots._errors import SafetyError, message
from minidots._queries.buffer import DynamicBuffer, grow_buffer
from minidots._queries.lookup import data_of_lookup
from minidots._types.components import BUFFER_HEADER_SIZE, ComponentType

from .._ir.nodes import Access, Op
from .flow import Flow
from .host import call_python
from .numbers import convert
from .sequences import ZERO, Elements, Growable
from .values import NONE, Cursor, Range, Record, Refusal, Value

_BUFFER_FIELDS = {ADDRESS: 0, LENGTH: 8, CAPACITY: 12}


@dataclass(eq=False, repr=False)
class Buffer(Growable):
    component: ComponentType
    place: int  # Of the lookup or the selection, among the run's arguments, that knows the world.

    @staticmethod
    def at(header: Op, component: ComponentType, writes: bool, place: int) -> "Buffer":
        name = component.name
        return Buffer(f"the buffer of {name}", name, component.layout, writes, header, component, place)

    def field(self, which: int) -> Access:
        return Access(f"{self.region}.header", _BUFFER_FIELDS[which], "int", always_valid=True)

    def in_python(self, flow: Flow, action: Callable[..., object], *args: Value) -> None:
        """Calls `action(the DynamicBuffer, *args)` at run time."""

        def act(arguments: list[Any], header: int, *values: Any) -> None:
            source = arguments[self.place]
            if isinstance(source, DynamicBuffer):  # A `compiled` function was given the buffer itself.
                action(source, *values)
                return
            store = (source if self.place < 0 else data_of_lookup(source)).store
            address = header - store.pool.address
            action(DynamicBuffer(store.heap, self.component, None, True, store.lease(), address), *values)

        call_python(flow, act, [convert(flow, self.header, "uint"), *args])

    def get_in_chunk(self, flow: Flow) -> Op:
        return flow.pure("eq", "bool", super().start(flow), ZERO)

    def start(self, flow: Flow) -> Op:
        inside = flow.builder.offset(self.header, BUFFER_HEADER_SIZE)
        return flow.pure("select", "int", self.get_in_chunk(flow), inside, super().start(flow))

    def iterate(self, flow: Flow) -> Range | Cursor:
        if not self.writes:
            return super().iterate(flow)
        # The loop's body may change the length.
        return Cursor(
            ZERO,
            lambda index: flow.pure("lt", "bool", index, self.length(flow)),
            lambda index: (self.item(flow, index), flow.builder.offset(index, 1)),
        )

    def grow(self, flow: Flow, length: Op) -> None:
        self.in_python(flow, grow_buffer, length)

    def call_trim_excess(self, flow: Flow) -> Value:
        self.require_writable()
        self.in_python(flow, DynamicBuffer.trim_excess)
        return NONE


@dataclass(eq=False, repr=False)
class BlobAsset(Elements):
    reference: Op

    def _header(self, flow: Flow, offset: int) -> Op:
        return flow.builder.load(convert(flow, self.reference, "int"), Access("blob.header", offset, "int"))

    def get_is_created(self, flow: Flow) -> Op:
        assigned = convert(flow, self.reference, "bool")
        return flow.pure("and", "bool", assigned, flow.pure("le", "bool", ZERO, self._header(flow, 4)))

    def start(self, flow: Flow) -> Op:
        return self._header(flow, 0)

    def length(self, flow: Flow) -> Op:
        title = self.title.removeprefix("the ")

        def missing(_: object, assigned: bool) -> Exception:
            return SafetyError(message("blob_disposed" if assigned else "blob_null", name=title))

        flow.check(self.get_is_created(flow), missing, convert(flow, self.reference, "bool"))
        return self._header(flow, 4)

    get_length = length

    def require_writable(self) -> None:
        raise Refusal(
            "A blob asset is immutable, which is why any job may read it.", "Build a new one outside the job."
        )


def as_blob(value: Value) -> BlobAsset | None:
    """A blob is a struct like any other until it is looked into."""
    if not isinstance(value, Record) or not hasattr(value.layout.type, "_element"):
        return None
    name = value.layout.name
    return BlobAsset(f"the {name}", name, value.layout.type._element, False, value.fields[0])
