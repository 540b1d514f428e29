"""Arrays and lists that a job allocates for itself with `Allocator.TEMP`. Allocating is a call into Python."""

from typing import Any

from minidots._containers.container import ADDRESS
from minidots._containers.sequences import NativeArray, NativeList
from minidots._memory.allocator import Allocator
from minidots._types.layout import Layout, find_layout

from .._ir.nodes import FALSE, constant
from .flow import Flow
from .numbers import convert, integer
from .sequences import Array, List
from .values import Refusal, Static, Value, describe

_DEFAULT_CAPACITY = constant("int", 16)


def _element(kind: Value, allocator: Value) -> Layout:
    if allocator != Static(Allocator.TEMP):
        raise Refusal("A job can allocate only with Allocator.TEMP.", "Use that, or pass the container in.")
    layout = find_layout(kind.value) if isinstance(kind, Static) else None
    if layout is None:
        raise Refusal(f"A native container cannot hold {describe(kind)}.", "Use a number type or a @struct.")
    return layout


def _keep(arguments: list[Any], container: object) -> int:
    """Puts it among the run's arguments, before the selection, until the run ends. Gives its place."""
    arguments.insert(-1, container)
    return len(arguments) - 2


def temporary_array(flow: Flow, element: Value, values: Value, allocator: Value) -> Array:
    layout, length = _element(element, allocator), integer(flow, values, "A temporary array's length")

    def allocate(arguments: list[Any], count: int) -> int:
        array = NativeArray(layout.type, count, Allocator.TEMP)
        _keep(arguments, array)
        return array._block.numbers[ADDRESS]

    (pointer,) = flow.host(allocate, [length], ("int",))
    return Array(
        f"a temporary NativeArray[{layout.name}]", f"temporary{len(flow.sites)}", layout, True, pointer, length, None
    )


def temporary_list(flow: Flow, element: Value, allocator: Value, *, capacity: Value = _DEFAULT_CAPACITY) -> List:
    layout = _element(element, allocator)

    def allocate(arguments: list[Any], room: int) -> tuple[int, int]:
        made = NativeList(layout.type, Allocator.TEMP, capacity=room)
        return made._block.header_address, _keep(arguments, made)

    header, place = flow.host(allocate, [integer(flow, capacity, "A capacity")], ("uint", "int"))
    title, region = f"a temporary NativeList[{layout.name}]", f"temporary{len(flow.sites)}"
    return List(title, region, layout, True, convert(flow, header, "int"), place, FALSE)
