"""Searching and sorting a native array or list, in a form that compiles. Each function takes `TypeInfo`s first."""

from typing import Any

from minidots import Allocator, NativeArray
from minidots.values import Cell, compiles_as, while_compiling

from ...dotnet.searching import in_order


@while_compiling
def _python(info: Any) -> Any:
    return info.python


@while_compiling
def _method(info: Any, name: str) -> Any:
    return info.method(name)


@while_compiling
def equality(info: Any) -> Any:
    return info._equals


@while_compiling
def _order(info: Any) -> Any:
    return info._compare_to


def index_of(info: Any, values: Any, wanted: Any) -> int:
    for index in range(len(values)):
        if equality(info)(values[index], wanted):
            return index
    return -1


def binary_search(info: Any, values: Any, wanted: Any) -> int:
    low, count = 0, len(values)
    while count != 0:
        middle = low + (count >> 1)
        order = _order(info)(wanted, values[middle])
        if order == 0:
            return middle
        if order > 0:
            low, count = middle + 1, count - 1
        count >>= 1
    return ~low


def _merge_sort(kind: Any, values: Any, compare: Any, *first: Any) -> None:
    """Like Python's own sort, it keeps equal elements in their order."""
    length, width = len(values), 1
    spare = NativeArray(kind, length, Allocator.TEMP)
    while width < length:
        start = 0
        while start < length:
            middle, stop = min(start + width, length), min(start + 2 * width, length)
            left, right = start, middle
            for place in range(start, stop):
                if left < middle and (right == stop or compare(*first, values[right], values[left]) >= 0):
                    spare[place], left = values[left], left + 1
                else:
                    spare[place], right = values[right], right + 1
            start = stop
        for place in range(length):
            values[place] = spare[place]
        width *= 2
    spare.dispose()


@compiles_as(_merge_sort)
def _sort(kind: Any, values: Any, compare: Any, *first: Any) -> None:
    """`compare` is given `first`, and then two elements."""
    for index, value in enumerate(in_order(values, lambda a, b: compare(*first, a, b))):
        values[index] = value


def sort(info: Any, values: Any) -> None:
    _sort(_python(info), values, _order(info))


@while_compiling
def _is_struct(info: Any) -> Any:
    return info.symbol.is_value


def sort_with(info: Any, comparer_info: Any, values: Any, comparer: Any) -> None:
    this = Cell(comparer) if _is_struct(comparer_info) else comparer
    _sort(_python(info), values, _method(comparer_info, "Compare"), this)
