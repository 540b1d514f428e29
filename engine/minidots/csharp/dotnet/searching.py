"""Searching and sorting, which arrays and lists share. Each function takes the items and their type first."""

from collections.abc import Callable, Iterable
from functools import cmp_to_key
from typing import Any

from ..runtime.objects import Delegate
from ..runtime.types import TypeInfo, type_of

# A sort inside a sort takes so much of a browser's own stack that the worker would crash before Python's limit is met.
_DEEPEST_SORTS = 50
_sorts_under_way: list[object] = []


def comparison(info: TypeInfo, comparer: Any = None) -> Callable[[Any, Any], int]:
    """The order that a Comparison or an IComparer gives, or with neither the type's own."""
    if comparer is None:
        return info.compare
    if isinstance(comparer, Delegate):
        return comparer.call
    compare = type_of(comparer).method("Compare")
    assert compare
    return lambda first, second: compare(comparer, first, second)


def in_order(items: Iterable[Any], compare: Callable[[Any, Any], int]) -> list[Any]:
    """A sorted copy. A comparison that sorts in its turn, without end, overflows the stack as other calls do."""
    if len(_sorts_under_way) >= _DEEPEST_SORTS:
        raise RecursionError
    _sorts_under_way.append(compare)
    try:
        return sorted(items, key=cmp_to_key(compare))
    finally:
        _sorts_under_way.pop()


def sort(items: list[Any], info: TypeInfo, comparer: Any = None) -> None:
    items[:] = in_order(items, comparison(info, comparer))


def index_of(items: list[Any], info: TypeInfo, wanted: Any, start: int = 0) -> int:
    return next((position for position in range(start, len(items)) if info.equals(items[position], wanted)), -1)


def last_index_of(items: list[Any], info: TypeInfo, wanted: Any) -> int:
    return next((position for position in reversed(range(len(items))) if info.equals(items[position], wanted)), -1)


def _first_match(items: list[Any], match: Delegate, wanted: bool = True) -> int:
    """A plain loop, since endless recursion through `any` or `filter` would fill a browser's own stack."""
    for position, each in enumerate(items):
        if match.call(each) == wanted:
            return position
    return -1


def find(items: list[Any], info: TypeInfo, match: Delegate) -> Any:
    position = _first_match(items, match)
    return items[position] if position >= 0 else info.default


def binary_search(items: list[Any], info: TypeInfo, wanted: Any) -> int:
    low, high = 0, len(items) - 1
    while low <= high:
        middle = (low + high) // 2
        if not (order := info.compare(items[middle], wanted)):
            return middle
        low, high = (middle + 1, high) if order < 0 else (low, middle - 1)
    return ~low


def for_each(items: list[Any], info: TypeInfo, action: Delegate) -> None:
    for each in items:
        action.call(each)


# The result, the name and the further parameters of each method; its sentence; and its function.
METHODS: list[tuple[str, str, Callable[..., Any]]] = [
    ("int IndexOf(T value, int startIndex = 0)", "The first position of the value, or -1.", index_of),
    ("int LastIndexOf(T value)", "The last position of the value, or -1.", last_index_of),
    ("int BinarySearch(T value)", "The value's position in sorted items, or a negative number.", binary_search),
    ("void Sort()", "Puts the items in their own order.", sort),
    ("void Sort(Comparison<T> comparison)", "Puts the items in this order.", sort),
    ("void Sort(IComparer<T> comparer)", "Puts the items in this order.", sort),
    ("void Reverse()", "Turns the order round.", lambda items, info: items.reverse()),
    ("void ForEach(Action<T> action)", "Runs the action on each item.", for_each),
    ("bool Exists(Predicate<T> match)", "Whether any item matches.", lambda xs, t, f: _first_match(xs, f) >= 0),
    (
        "bool TrueForAll(Predicate<T> match)",
        "Whether all items match.",
        lambda xs, t, f: _first_match(xs, f, False) < 0,
    ),
    ("T Find(Predicate<T> match)", "The first match, or default.", find),
    (
        "T FindLast(Predicate<T> match)",
        "The last match, or default.",
        lambda items, info, match: find(items[::-1], info, match),
    ),
    (
        "int FindIndex(Predicate<T> match)",
        "The position of the first match, or -1.",
        lambda items, info, match: _first_match(items, match),
    ),
]
