"""Routines: functions of the engine's own that are compiled like jobs, but work on memory by its addresses."""

from dataclasses import dataclass
from typing import Any

from .._ir.nodes import Access, Kernel, Op, loaded_type
from .._optimiser.liveness import remove_dead_code
from .entry import Entry
from .flow import Flow, Site
from .numbers import convert, integer
from .values import Handle, Intrinsic, Value


@dataclass(eq=False, repr=False)
class _Memory(Handle):
    """All of memory, indexed by address. It gives 32-bit numbers, and `.bytes` and `.longs` give other sizes."""

    kind: str

    @property
    def name(self) -> str:
        return "memory"

    def get_bytes(self, flow: Flow) -> Value:
        return _Memory("byte")

    def get_longs(self, flow: Flow) -> Value:
        return _Memory("long")

    def _place(self, flow: Flow, key: Value) -> tuple[Op, Access]:
        address, offset = integer(flow, key, "An address"), 0
        while address.name == "add" and address.args[1].name == "const" and address.args[1].detail > 0:
            address, offset = address.args[0], offset + address.args[1].detail
        return address, Access("memory", offset, self.kind)

    def item(self, flow: Flow, key: Value) -> Value:
        return flow.builder.load(*self._place(flow, key))

    def assign_item(self, flow: Flow, key: Value, value: Value) -> None:
        flow.builder.store(*self._place(flow, key), convert(flow, value, loaded_type(self.kind)))


@dataclass(eq=False, repr=False)
class _Python(Handle):
    """The first of the run's arguments. Each of its methods takes numbers, and returns a 32-bit number or None."""

    @property
    def name(self) -> str:
        return "the routine's caller"

    def attribute(self, flow: Flow, name: str) -> Value:
        def call(arguments: list[Any], *numbers: int) -> int:
            return (getattr(arguments[0], name)(*numbers) or 0) & 0xFFFFFFFF

        return Intrinsic(name, lambda flow, *args: convert(flow, flow.host(call, args, ("uint",))[0], "int"))


def translate_routine(function: Any, block_size: int) -> tuple[Kernel, list[Site]]:
    """`function` takes the memory, its caller in Python, and a kernel's three inputs.

    Any two of its accesses may overlap, which the optimiser does not expect. So only dead code is removed.
    """
    flow = Entry(function, function.__name__)
    flow.inline(function, [_Memory("int"), _Python(), *flow.inputs])
    remove_dead_code(flow.builder.ops)
    return Kernel(flow.name, flow.inputs, flow.builder.ops, block_size), flow.sites
