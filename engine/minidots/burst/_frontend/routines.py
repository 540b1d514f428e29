"""Routines: functions of the engine's own that are compiled like jobs, but work on memory by its addresses."""

from dataclasses import dataclass
from typing import Any

from .._ir.nodes import Access, Kernel, Location
from .flow import Flow
from .loops import Translator
from .numbers import integer
from .values import Handle, Value


@dataclass(eq=False, repr=False)
class _Memory(Handle):
    """All of memory, indexed by address. It is one region, so the optimiser knows that any two accesses may meet."""

    kind: str

    @property
    def name(self) -> str:
        return "memory"

    def item(self, flow: Flow, key: Value) -> Value:
        return flow.builder.load(integer(flow, key, "An address"), Access("memory", 0, self.kind))

    def assign_item(self, flow: Flow, key: Value, value: Value) -> None:
        address, number = integer(flow, key, "An address"), integer(flow, value, "A number in memory")
        flow.builder.store(address, Access("memory", 0, self.kind), number)


def translate_routine(function: Any) -> Kernel:
    """`function` takes memory as 32-bit numbers, memory as bytes, and a kernel's three inputs. It must never fail."""
    flow = Translator(Location(function.__code__.co_filename, function.__code__.co_firstlineno))
    inputs = (flow.builder.result("int"), flow.builder.result("int"), flow.builder.result("int"))
    flow.inline(function, [_Memory("int"), _Memory("byte"), *inputs])
    assert not flow.sites
    return Kernel(function.__name__, inputs, flow.builder.ops, 0)
