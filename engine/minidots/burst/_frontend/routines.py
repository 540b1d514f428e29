"""Routines: functions of the engine's own that are compiled like jobs, but work on memory by its addresses."""

from dataclasses import dataclass
from typing import Any

from .._ir.nodes import Access, Kernel, Location, Op, loaded_type
from .._optimiser.liveness import remove_dead_code
from .flow import Flow
from .loops import Translator
from .numbers import convert, integer
from .values import Handle, Value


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


def translate_routine(function: Any) -> Kernel:
    """`function` takes the memory and a kernel's three inputs. It must never fail.

    Any two of its accesses may overlap, which the optimiser does not expect. So only dead code is removed.
    """
    flow = Translator(Location(function.__code__.co_filename, function.__code__.co_firstlineno))
    inputs = (flow.builder.result("int"), flow.builder.result("int"), flow.builder.result("int"))
    flow.inline(function, [_Memory("int"), *inputs])
    assert not flow.sites
    remove_dead_code(flow.builder.ops)
    return Kernel(function.__name__, inputs, flow.builder.ops, 0)
